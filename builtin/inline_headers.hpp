// Writes headers out in the place of the lines that include them.
#pragma once

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace lockstep::builtin {

/// Texts by the name under which they are included.
using Headers = std::map<std::string_view, std::string_view>;

class HeaderInliner {
 public:
  explicit HeaderInliner(const Headers& headers) : headers_(headers) {}

  /// `source` with the first include of each header replaced by its code, and the later ones
  /// removed. Everything else stays, byte for byte, and added lines end as the first line does.
  /// Conditionals are not evaluated. Throws Error for an unknown header under lockstep/.
  std::string inline_into(std::string_view source) && {
    if (source.substr(0, source.find('\n')).ends_with('\r')) line_end_ = "\r\n";
    if (source.starts_with(byte_order_mark)) {
      text_ = byte_order_mark;
      source.remove_prefix(byte_order_mark.size());
    }
    add_source(source);
    return std::move(text_);
  }

 private:
  static constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  static constexpr std::size_t npos = std::string_view::npos;

  struct Include {
    std::string_view name;
    /// What follows the name, with the line's end.
    std::string_view rest;
  };

  static std::string_view without_indent(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
  }

  static std::optional<Include> parse_include(std::string_view line) {
    for (const std::string_view word : {"#", "include"}) {
      line = without_indent(line);
      if (!line.starts_with(word)) return std::nullopt;
      line.remove_prefix(word.size());
    }
    line = without_indent(line);
    if (!line.starts_with('<') && !line.starts_with('"')) return std::nullopt;
    const std::size_t end = line.find(line[0] == '<' ? '>' : '"', 1);
    if (end == npos) return std::nullopt;
    return Include{line.substr(1, end - 1), without_indent(line.substr(end + 1))};
  }

  /// The length of `text` up to and with the first `closer` from `start` on, or all of it.
  static std::size_t length_through(std::string_view text, std::string_view closer,
                                    std::size_t start) {
    const std::size_t found = text.find(closer, start);
    return found == npos ? text.size() : found + closer.size();
  }

  /// The length of `text` before the first of `stops`, from 1 on, that no backslash escapes.
  static std::size_t length_before(std::string_view text, std::string_view stops) {
    std::size_t end = 1;
    while (end < text.size() && stops.find(text[end]) == npos) {
      end += text.substr(end).starts_with("\\\r\n") ? 3 : text[end] == '\\' ? 2 : 1;
    }
    return std::min(end, text.size());
  }

  /// The length of the comment, literal, word or other character that starts `text`.
  static std::size_t token_length(std::string_view text) {
    if (text.starts_with("/*")) return length_through(text, "*/", 2);
    if (text.starts_with("//")) return length_before(text, "\n");
    if (text[0] == '"' || text[0] == '\'') {
      const std::size_t end = length_before(text, text[0] == '"' ? "\"\n" : "'\n");
      return end + (end < text.size() && text[end] == text[0]);
    }
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    const std::size_t word = std::ranges::find_if_not(text,
                                                      [&](unsigned char c) {
                                                        return std::isalnum(c) != 0 || c == '_' ||
                                                               (is_number && c == '\'');
                                                      }) -
                             text.begin();
    for (const std::string_view raw : {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""}) {
      if (!text.starts_with(raw)) continue;
      const std::string_view delimiter = text.substr(word + 1, text.find('(') - word - 1);
      return length_through(text, fmt::format("){}\"", delimiter), word);
    }
    return std::max<std::size_t>(word, 1);
  }

  /// Takes a line off `text`, with any further lines that a comment or a literal runs on to.
  static std::string_view take_line(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n') end += token_length(text.substr(end));
    const std::string_view line = text.substr(0, end + 1);
    text.remove_prefix(line.size());
    return line;
  }

  void add_source(std::string_view source) {
    for (std::string_view rest = source; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const std::optional<Include> include = parse_include(line);
      if (include && headers_.contains(include->name)) {
        add_header(include->name);
        if (include->rest.find_first_not_of("\r\n") != npos) text_ += include->rest;
      } else if (include && include->name.starts_with("lockstep/")) {
        fail("line {}: the library has no header `{}`; it has {}",
             1 + std::count(source.begin(), source.end() - rest.size() - line.size(), '\n'),
             include->name, public_names());
      } else {
        text_ += line;
      }
    }
  }

  /// Leaves out comment lines and blank lines, since judges often take no more than 64 KiB.
  void add_header(std::string_view name) {
    if (!added_.emplace(name).second) return;
    std::string body;
    for (std::string_view rest = headers_.at(name); !rest.empty();) {
      std::string_view line = take_line(rest);
      if (line.ends_with('\n')) line.remove_suffix(1);
      if (line.empty() || line == "#pragma once" || without_indent(line).starts_with("//"))
        continue;
      body.append(line).append(line_end_);
    }
    text_ += fmt::format("// ---- {}{}", name, line_end_);
    add_source(body);
    text_ += fmt::format("// ---- end of {}{}", name, line_end_);
  }

  /// The headers directly under lockstep/.
  std::string public_names() const {
    std::string names;
    for (const auto& [name, text] : headers_) {
      if (std::ranges::count(name, '/') == 1) names.append(names.empty() ? "" : ", ").append(name);
    }
    return names;
  }

  const Headers& headers_;
  std::set<std::string> added_;
  std::string_view line_end_ = "\n";
  std::string text_;
};

}  // namespace lockstep::builtin
