// Arithmetic as statements write it: 2·10^5, N(N-1)/2, min(n, 20), |s|.
#pragma once

#include <functional>
#include <map>

#include "gen/draft/statement.hpp"

namespace lockstep::drafting {

struct Term {
  enum class Op : std::uint8_t { number, name, call, add, subtract, multiply, divide, power };

  Op op = Op::number;
  Number value = 0;
  /// Of a variable or a function. Bars are a call of "abs", and `a[i]` is one of "[]".
  std::string name;
  std::string index;
  std::vector<Term> operands;

  static Term number(Number value) { return {.value = value}; }
  static Term named(std::string name) { return {.op = Op::name, .name = std::move(name)}; }
  static Term call(std::string name, std::vector<Term> operands) {
    return {.op = Op::call, .name = std::move(name), .operands = std::move(operands)};
  }
  /// Folds constants, so that (n - 1) + 1 is n.
  static Term binary(Op op, Term left, Term right);

  static Term of(const Token& variable) {
    return {.op = Op::name, .name = variable.text, .index = variable.index};
  }

  bool is_number() const { return op == Op::number; }
  bool is_name() const { return op == Op::name; }
  bool is_call(std::string_view function) const { return op == Op::call && name == function; }
  Term plus(Number amount) const { return binary(Op::add, *this, number(amount)); }
  Term negated() const { return binary(Op::subtract, number(0), *this); }
  /// Its variables, from left to right.
  std::vector<Term> names() const;
  bool mentions(std::string_view variable) const;
  bool operator==(const Term&) const = default;
};

/// The variable that counts the innermost loop's or list's rounds from 0.
inline const std::string round_name = "#";

/// The longest term at `at`, which moves past it.
std::optional<Term> parse_term(const Sentence& sentence, int& at);
/// The same, or a small number in words.
std::optional<Term> parse_amount(const Sentence& sentence, int& at);
/// The term that is the whole of a subscript.
std::optional<Term> parse_term(std::string_view text);

using Values = std::map<std::string, Number, std::less<>>;
std::optional<Number> evaluate(const Term& term, const Values& values);

/// The decimal logarithm of a constant. Beside a power that no Number holds, the rest is ignored.
std::optional<Number> magnitude_of(const Term& term);
bool is_beyond_64_bits(const Term& term);

/// In the format language, with `round` for `round_name`.
std::string to_text(const Term& term, std::string_view round = round_name);
/// "2e5", "998244353", "0.25".
std::string to_text(Number value);

}  // namespace lockstep::drafting
