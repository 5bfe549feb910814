#include "judge/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace lockstep {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Walks through an output token by token.
struct Tokens {
  std::string_view text;
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t line = 0;

  /// Empty at the end.
  std::string_view next() {
    for (start = end; start < text.size() && is_space(text[start]); ++start)
      line += text[start] == '\n';
    for (end = start; end < text.size() && !is_space(text[end]);) ++end;
    return text.substr(start, end - start);
  }
};

/// A decimal number. One that is too near 0 to be held is 0.
std::optional<long double> finite_number(std::string_view token) {
  if (token.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string text(token);
  char* end = nullptr;
  const long double value = std::strtold(text.c_str(), &end);
  if (token.empty() || *end != 0 || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool are_close(std::string_view expected, std::string_view actual, double tolerance) {
  const auto wanted = finite_number(expected);
  const auto got = finite_number(actual);
  if (!wanted || !got) return false;
  // Decimals that differ by exactly the tolerance do not in binary: all three numbers are rounded.
  const long double widened = tolerance * (1 + 4.0L * std::numeric_limits<double>::epsilon());
  const long double rounding = tolerance > 0 ? 2 * std::numeric_limits<long double>::epsilon() : 0;
  return std::abs(*wanted - *got) <= (widened + rounding) * std::max(1.0L, std::abs(*wanted));
}

std::string what_is_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return "the end of the output";
  if (text[at] == '\n') return "the end of the line";
  if (is_space(text[at])) return text[at] == '\r' ? "a carriage return" : "white space";
  while (at > 0 && !is_space(text[at - 1])) --at;
  return fmt::format("`{}`", shortened(Tokens{text, at, at}.next()));
}

}  // namespace

std::optional<Difference> compare(std::string_view expected, std::string_view actual,
                                  const Comparison& comparison) {
  if (expected == actual) return std::nullopt;
  if (comparison.mode == Comparison::Mode::exact) {
    const std::size_t at = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    return Difference{at, at};
  }
  for (Tokens wanted{expected}, got{actual};;) {
    const Difference before{wanted.end, got.end};
    const std::string_view a = wanted.next();
    const std::string_view b = got.next();
    if (a.empty() && b.empty()) return std::nullopt;
    if (a != b && !(comparison.tolerance && are_close(a, b, *comparison.tolerance))) {
      return Difference{wanted.start, got.start};
    }
    if (comparison.mode == Comparison::Mode::lines && wanted.line != got.line) {
      return wanted.line > got.line ? Difference{expected.find('\n', before.expected_at), got.start}
                                    : Difference{wanted.start, actual.find('\n', before.actual_at)};
    }
  }
}

std::string describe(Difference difference, std::string_view expected, std::string_view actual) {
  const bool is_extra = difference.expected_at >= expected.size();
  const std::string_view before = is_extra ? actual.substr(0, difference.actual_at)
                                           : expected.substr(0, difference.expected_at);
  std::size_t token = 1;
  for (Tokens line{before.substr(before.rfind('\n') + 1)}; !line.next().empty();) ++token;
  return fmt::format("line {}{}: expected {}, got {}", std::ranges::count(before, '\n') + 1,
                     token > 1 && is_space(before.back()) ? fmt::format(", token {}", token) : "",
                     what_is_at(expected, difference.expected_at),
                     what_is_at(actual, difference.actual_at));
}

}  // namespace lockstep
