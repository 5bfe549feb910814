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

bool is_same_token(std::string_view expected, std::string_view actual, const Comparison& how) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return expected == actual ||
         (how.ignores_case && std::ranges::equal(expected, actual, {}, lower, lower)) ||
         (how.tolerance && are_close(expected, actual, *how.tolerance));
}

/// A line, or a token of an output that has only one line.
struct Item {
  std::vector<std::string_view> tokens;
  std::size_t start = 0;
};

std::vector<Item> items_of(std::string_view text, bool are_tokens) {
  std::vector<Item> items;
  std::size_t line = 0;
  for (Tokens tokens{text}; !tokens.next().empty(); line = tokens.line) {
    if (items.empty() || are_tokens || tokens.line != line) items.push_back({{}, tokens.start});
    items.back().tokens.push_back(text.substr(tokens.start, tokens.end - tokens.start));
  }
  return items;
}

/// An order in which tokens that match are neighbours.
bool comes_before(std::string_view a, std::string_view b, const Comparison& how) {
  if (how.tolerance) {
    const auto x = finite_number(a);
    const auto y = finite_number(b);
    if (x || y) return x < y;
  }
  const auto key = [&](unsigned char c) { return how.ignores_case ? std::tolower(c) : c; };
  return std::ranges::lexicographical_compare(a, b, {}, key, key);
}

std::optional<Difference> compare_unordered(std::string_view expected, std::string_view actual,
                                            const Comparison& how) {
  const bool are_tokens = items_of(expected, false).size() == 1;
  const auto is_less = [&](const Item& a, const Item& b) {
    return std::ranges::lexicographical_compare(
        a.tokens, b.tokens, [&](auto x, auto y) { return comes_before(x, y, how); });
  };
  std::vector<Item> wanted = items_of(expected, are_tokens);
  std::vector<Item> got = items_of(actual, are_tokens);
  const auto is_same = [&](const Item& x, const Item& y) {
    return std::ranges::equal(x.tokens, y.tokens,
                              [&](auto u, auto v) { return is_same_token(u, v, how); });
  };
  if (std::ranges::equal(wanted, got, is_same)) return std::nullopt;
  std::ranges::sort(wanted, is_less);
  std::ranges::sort(got, is_less);
  const auto [a, b] = std::ranges::mismatch(wanted, got, is_same);
  if (a == wanted.end() && b == got.end()) return std::nullopt;
  // Numbers that match may still sort apart. Trying every pair is quadratic.
  constexpr std::ptrdiff_t most_to_pair = 3000;
  if (how.tolerance && wanted.end() - a <= most_to_pair &&
      std::is_permutation(a, wanted.end(), b, got.end(), is_same))
    return std::nullopt;
  Difference at{a == wanted.end() ? expected.size() : a->start,
                b == got.end() ? actual.size() : b->start};
  for (std::size_t i = 1;
       a != wanted.end() && b != got.end() && i < std::min(a->tokens.size(), b->tokens.size()) &&
       is_same_token(a->tokens[i - 1], b->tokens[i - 1], how);
       ++i) {
    at = {static_cast<std::size_t>(a->tokens[i].data() - expected.data()),
          static_cast<std::size_t>(b->tokens[i].data() - actual.data())};
  }
  return at;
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
    const auto key = [&](unsigned char c) { return comparison.ignores_case ? std::tolower(c) : c; };
    const std::size_t at =
        std::ranges::mismatch(expected, actual, {}, key, key).in1 - expected.begin();
    if (at == expected.size() && at == actual.size()) return std::nullopt;
    return Difference{at, at};
  }
  if (comparison.mode == Comparison::Mode::unordered)
    return compare_unordered(expected, actual, comparison);
  for (Tokens wanted{expected}, got{actual};;) {
    const Difference before{wanted.end, got.end};
    const std::string_view a = wanted.next();
    const std::string_view b = got.next();
    if (a.empty() && b.empty()) return std::nullopt;
    if (!is_same_token(a, b, comparison)) return Difference{wanted.start, got.start};
    if (comparison.mode == Comparison::Mode::lines && wanted.line != got.line) {
      return wanted.line > got.line ? Difference{expected.find('\n', before.expected_at), got.start}
                                    : Difference{wanted.start, actual.find('\n', before.actual_at)};
    }
  }
}

std::optional<std::string> advice_on(std::string_view expected, std::string_view actual,
                                     const Comparison& comparison) {
  const auto matches = [&](auto member, auto value) {
    Comparison lenient = comparison;
    lenient.*member = value;
    return !compare(expected, actual, lenient);
  };
  const auto advice = [](std::string_view what, std::string_view flag) {
    return fmt::format("they differ only in {}; if the problem allows that, add {}", what, flag);
  };
  if (matches(&Comparison::mode, Comparison::Mode::tokens))
    return advice("white space", "--compare tokens");
  if (matches(&Comparison::ignores_case, true)) return advice("case", "--ignore-case");
  // Large whole numbers are also within a relative tolerance of each other.
  const bool has_fractions =
      expected.find('.') != std::string_view::npos || actual.find('.') != std::string_view::npos;
  for (const int digits : {9, 6, 5, 4}) {
    if (has_fractions && matches(&Comparison::tolerance, std::pow(10.0, -digits)))
      return advice("late decimals", fmt::format("--tolerance 1e-{}", digits));
  }
  if (matches(&Comparison::mode, Comparison::Mode::unordered))
    return advice("order", "--compare unordered");
  return std::nullopt;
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
