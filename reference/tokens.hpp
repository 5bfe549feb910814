// Splits canonical text into tokens. A string stream would cost more to set up than a tiny case
// costs to solve.
#pragma once

#include <charconv>
#include <cstddef>
#include <string_view>

namespace lockstep::reference {

inline int to_int(std::string_view token) {
  int number = 0;
  std::from_chars(token.data(), token.data() + token.size(), number);
  return number;
}

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  /// Empty at the end of the text.
  std::string_view next() {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
    std::size_t length = 0;
    while (length < rest_.size() && !is_space(rest_[length])) ++length;
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return token;
  }

  int next_int() { return to_int(next()); }

 private:
  static bool is_space(char character) { return character == ' ' || character == '\n'; }

  std::string_view rest_;
};

}  // namespace lockstep::reference
