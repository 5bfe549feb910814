// Text that people wrote, and text that people will read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// Undoes what editors and web pages do to text: UTF-16, a byte-order mark, CR line ends, exotic
/// spaces and minus signs. Lines and columns stay where an editor shows them.
std::string plain_text(std::string text);

/// Whether `plain_text` would leave `text` as it is for certain.
bool is_plain_ascii(std::string_view text);

/// Valid UTF-8 with no character that reorders text, and no control but newline and tab. Other
/// bytes become \xNN.
std::string printable(std::string_view bytes);

/// One printable line of at most about `width` bytes, with "..." in place of the middle.
std::string shortened(std::string_view line, std::size_t width = 40);

/// The lines of `text` without their ends. A final newline starts no line.
std::vector<std::string_view> split_lines(std::string_view text);

std::string_view trimmed(std::string_view text);

/// A whole decimal number with an optional sign, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view token);

/// The same for a finite number that may have a fraction and an exponent.
std::optional<double> parse_decimal(std::string_view token);

/// "; did you mean `x`?" if one of `known` is a near miss, otherwise "".
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// "1 case", "1,024 cases".
std::string counted(std::int64_t count, std::string_view noun);

/// A message in a compiler's style: "NAME:LINE:COLUMN: cause", then the line with a caret under
/// byte `offset` of `text`.
std::string located(std::string_view name, std::string_view text, std::size_t offset,
                    std::string_view cause);

}  // namespace lockstep
