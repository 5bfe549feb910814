#pragma once

#include <string>
#include <string_view>

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// Reads an input as people save it. Throws IllegalInput, which names `name`, the line, the column
/// and the cause.
Case read(const Format& format, std::string_view text, std::string_view name = "input");

/// The same, but only canonical text will do.
Case read_strictly(const Format& format, std::string_view text, std::string_view name = "input");

/// What constructs read through: tokens within lines, with blank lines passed over.
class Reader {
 public:
  Reader(const Format& format, std::string_view text, std::string_view name);
  Case run();

  const Format& format() const { return state_.format(); }
  State& state() { return state_; }
  Draft& cells() { return cells_; }
  void add_cell(SymbolId symbol, Value value) { cells_.push_back({symbol, value}); }

  /// The next token of the line, or of the next line if this one has not begun. Empty at the end
  /// of a line or of the input.
  std::string_view peek();
  /// Takes that token. If there is none, says that `expected` is missing.
  std::string_view take(const Symbol& expected);
  /// Whether the physical line has no more tokens, even if it has not begun.
  bool at_line_end();
  /// How many tokens the physical line has left.
  Value tokens_on_line();
  /// Whether only blank space is left.
  bool at_input_end() const;
  /// Takes the next line if it holds just these tokens.
  bool take_line(const std::vector<std::string>& tokens);
  void end_line();

  /// A field's name as messages give it: "x", or "a[3]" inside a list.
  std::string describe(const Symbol& symbol) const;
  /// The values of the names in `expr`: " (n is 5, k is 7)".
  std::string describe_values(const Expr& expr) const;

  /// The offset of the latest token, and of the first token of its line.
  std::size_t token_offset() const { return token_offset_; }
  std::size_t line_offset() const { return line_offset_; }

  [[noreturn]] void reject(std::string_view cause) const { reject_at(token_offset_, cause); }
  [[noreturn]] void reject_at(std::size_t offset, std::string_view cause) const;
  /// Says that `expected` is missing where the line or the input ends.
  [[noreturn]] void reject_missing(std::string_view expected) const;

 private:
  State state_;
  std::string_view text_;
  std::string_view name_;
  std::size_t position_ = 0;
  std::size_t token_offset_ = 0;
  std::size_t line_offset_ = 0;
  bool line_begun_ = false;
  Draft cells_;
};

}  // namespace lockstep::gen
