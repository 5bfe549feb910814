#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// Canonical text: single spaces, LF, a final newline.
std::string write(const Format& format, const Case& input);

/// `value` / 10^digits, with exactly that many decimals.
std::string decimal(Wide value, int digits);

/// What constructs write through.
class Writer {
 public:
  explicit Writer(std::span<const Cell> cells) : cells_(cells) {}

  bool next_is(SymbolId symbol) const { return !cells_.empty() && cells_[0].symbol == symbol; }
  const Cell& peek() const {
    invariant(!cells_.empty(), "a case has a cell for each field");
    return cells_[0];
  }
  Value take() {
    const Value value = peek().value;
    cells_ = cells_.subspan(1);
    return value;
  }

  /// Starts a token, and returns the text to append it to.
  std::string& token() {
    if (std::exchange(line_begun_, true)) text_ += ' ';
    return text_;
  }
  void end_line() {
    text_ += '\n';
    line_begun_ = false;
  }
  std::string& text() { return text_; }
  /// The token written so far whose `token_code` has this key, or else the key as a number.
  /// All calls together read the text once.
  std::string earlier_word(Value key);

 private:
  std::span<const Cell> cells_;
  std::string text_;
  bool line_begun_ = false;
  /// Where the words start in the first `indexed_` bytes.
  std::unordered_map<Value, std::size_t> words_;
  std::size_t indexed_ = 0;
};

}  // namespace lockstep::gen
