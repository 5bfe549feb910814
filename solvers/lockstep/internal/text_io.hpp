// Reading and printing judge text, eight digits at a time. Input is trusted to be legal, so nothing
// here reports errors.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep::internal {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low byte must be its first");

/// Reads tokens separated by white space, and never past the end of the text.
class Reader {
 public:
  explicit Reader(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

  /// Consumes the next token's first character if that is `symbol`.
  bool accept(char symbol) {
    skip_space();
    const bool matches = next_ != end_ && *next_ == symbol;
    next_ += matches;
    return matches;
  }

  /// A number of one to seven digits, with no sign.
  int read_natural() {
    skip_space();
    std::uint64_t word = 0;
    if (end_ - next_ >= 8) {
      std::memcpy(&word, next_, 8);
    } else {
      std::memcpy(&word, next_, end_ - next_);
    }
    // Digits have bit 4 set, and white space does not.
    const int digits = __builtin_ctzll(~word & 0x1010101010101010) / 8;
    next_ += digits + (end_ - next_ > digits);
    // Each step joins neighbouring groups of digits: of one, of two, and of four.
    word = (word << (64 - 8 * digits) & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
    word = (word & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
    return static_cast<int>((word & 0x0000FFFF0000FFFF) * (std::uint64_t{10000} << 32 | 1) >> 32);
  }

  int read_int() {
    const int sign = 1 - 2 * accept('-');
    return sign * read_natural();
  }

 private:
  void skip_space() {
    while (next_ != end_ && *next_ <= ' ') ++next_;
  }

  const char* next_;
  const char* end_;
};

class Writer {
 public:
  /// Memory that is reserved but never written costs nothing, so guess high.
  explicit Writer(std::size_t expected_bytes) { text_.reserve(expected_bytes); }

  /// Requires 0 <= number < 10^16.
  void write(std::int64_t number, char separator = '\n') {
    constexpr std::int64_t eight_digits = 100'000'000;
    if (used_ + 32 > chunk_.size()) flush();
    const bool is_long = number >= eight_digits;
    const std::uint64_t front = digits_of(is_long ? number / eight_digits : number);
    const int zeros = __builtin_ctzll(front | std::uint64_t{1} << 56) / 8;
    put(front >> 8 * zeros, 8 - zeros);
    if (is_long) put(digits_of(number % eight_digits), 8);
    chunk_[used_++] = separator;
  }

  /// Everything written.
  std::string finish() && {
    flush();
    return std::move(text_);
  }

 private:
  /// A byte for each of eight digits. Each step halves the groups, dividing by multiplying.
  static std::uint64_t digits_of(std::uint64_t number) {
    const std::uint64_t fours = number / 10000 | number % 10000 << 32;
    const std::uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
  }

  void put(std::uint64_t digits, int count) {
    digits |= 0x3030303030303030;
    std::memcpy(&chunk_[used_], &digits, 8);
    used_ += count;
  }

  void flush() { text_.append(chunk_.data(), std::exchange(used_, 0)); }

  std::string text_;
  std::array<char, 4096> chunk_;
  std::size_t used_ = 0;
};

}  // namespace lockstep::internal
