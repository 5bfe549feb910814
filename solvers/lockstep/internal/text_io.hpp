// Reading and printing judge text. Input is trusted to be legal, so nothing here reports errors.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep::internal {

/// Reads tokens separated by white space, and never past the end of the text.
class Reader {
 public:
  explicit Reader(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

  /// Consumes the next token's first character if that is `symbol`.
  bool accept(char symbol) {
    while (next_ != end_ && *next_ <= ' ') ++next_;
    if (next_ == end_ || *next_ != symbol) return false;
    ++next_;
    return true;
  }

  int read_int() {
    const bool negative = accept('-');
    const char* digit = next_;
    int magnitude = 0;
    for (; digit != end_ && *digit >= '0'; ++digit) magnitude = magnitude * 10 + (*digit - '0');
    next_ = digit;
    return negative ? -magnitude : magnitude;
  }

 private:
  const char* next_;
  const char* end_;
};

class Writer {
 public:
  void write(std::int64_t number, char separator = '\n') {
    constexpr std::size_t longest_number = 20;
    if (text_.size() <= used_ + longest_number) text_.resize(2 * used_ + longest_number + 1);
    char* const first = text_.data() + used_;
    char* const last = std::to_chars(first, first + longest_number, number).ptr;
    *last = separator;
    used_ += last - first + 1;
  }

  /// Everything written.
  std::string finish() && {
    text_.resize(used_);
    return std::move(text_);
  }

 private:
  std::string text_;  ///< Longer than `used_`, so that numbers are printed straight into it.
  std::size_t used_ = 0;
};

}  // namespace lockstep::internal
