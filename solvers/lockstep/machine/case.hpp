// A machine's case: its operations with what each drew, and their text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::internal::machine {

using Value = long long;

/// An operation's number, or one thing that the operation before it drew.
struct Cell {
  enum class Kind : std::uint8_t {
    operation,
    value,
    /// From bounds so narrow that it may count elements.
    position,
    /// Part of the key of a picked element.
    key,
    /// In a script: to be drawn anew.
    blank
  };

  Value value = 0;
  /// For a key: the rank that its element had.
  std::uint32_t rank = 0;
  Kind kind = Kind::value;

  bool is_operation() const { return kind == Kind::operation; }
};

/// A step is an operation's cell and those that follow it. Being flat, a case is cheap to copy.
using Case = std::vector<Cell>;

inline Cell operation_cell(std::size_t number) {
  return {static_cast<Value>(number), 0, Cell::Kind::operation};
}

inline std::size_t step_count(const Case& cells) {
  return std::count_if(cells.begin(), cells.end(), [](Cell cell) { return cell.is_operation(); });
}

/// Where each step starts, and last, where the case ends.
inline std::vector<std::size_t> step_starts(const Case& cells) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at].is_operation()) starts.push_back(at);
  }
  starts.push_back(cells.size());
  return starts;
}

inline std::uint64_t magnitude(Value value) {
  return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

/// A line for each step: `insert 0 5`.
inline std::string to_text(const Case& cells, const std::vector<std::string>& names) {
  std::string text;
  for (const Cell& cell : cells) {
    if (!text.empty()) text += cell.is_operation() ? '\n' : ' ';
    text += cell.is_operation() ? names[cell.value] : std::to_string(cell.value);
  }
  return text.empty() ? text : text + '\n';
}

inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

/// Whether all of `word` is a number that fits.
template <class Integer>
bool parse(std::string_view word, Integer& number) {
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size();
}

/// A text that is no case of this machine.
class IllegalCase : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Blank lines and those that start with # are passed over.
inline Case from_text(std::string_view text, const std::vector<std::string>& names) {
  Case cells;
  for (const std::string_view line : split(text, "\r\n")) {
    const auto words = split(line, " \t");
    if (words.empty() || words[0][0] == '#') continue;
    const auto name = std::find(names.begin(), names.end(), words[0]);
    if (name == names.end())
      throw IllegalCase("the machine has no operation `" + std::string(words[0].substr(0, 40)) +
                        "`");
    cells.push_back(operation_cell(name - names.begin()));
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (!parse(words[i], cells.emplace_back().value))
        throw IllegalCase("expected whole numbers in `" + std::string(line.substr(0, 80)) + "`");
    }
  }
  return cells;
}

}  // namespace lockstep::internal::machine
