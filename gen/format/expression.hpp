#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gen/format/case.hpp"

namespace lockstep::gen {

/// A number or a condition (0 or 1) over a format's symbols.
struct Expr {
  enum class Op : std::uint8_t {
    constant,
    symbol,   ///< A field, counter or aggregate; a list's latest element; a pool's size.
    whole,    ///< The `token_code` of a whole string or list.
    length,   ///< Of `symbol`. The operand is the count that it was declared with.
    element,  ///< `symbol`[operand].
    least,    ///< Of the pool `symbol`.
    greatest,
    negate,
    abs,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    min,
    max,
    less,
    less_equal,
    equal,
    not_equal,
    logical_and,
    logical_or,
    logical_not,
    has,  ///< Whether the pool or list `symbol` holds the tuple of the operands.
  };
  enum class Type : std::uint8_t { number, text, condition };

  Op op = Op::constant;
  Type type = Type::number;
  /// A number is held times 10^digits.
  int digits = 0;
  SymbolId symbol = no_symbol;
  Wide constant = 0;
  std::vector<Expr> operands;
  /// Where in the format's text it starts.
  std::size_t offset = 0;
  /// For a constant of type text, what `constant` is the code of.
  std::string word;

  static Expr number(Wide value) { return {.constant = value}; }
  static Expr of(SymbolId id) { return {.op = Op::symbol, .symbol = id}; }
  static Expr unary(Op op, Expr operand);
  static Expr binary(Op op, Expr left, Expr right);

  /// The symbols that it mentions, in ascending order.
  std::vector<SymbolId> symbols() const;
  std::size_t node_count() const;
  bool operator==(const Expr&) const = default;
};

/// slope * symbol + offset.
struct Affine {
  SymbolId symbol = no_symbol;
  Wide slope = 0;
  Wide offset = 0;
};

/// The expression in that form, if it has one with small coefficients.
std::optional<Affine> as_affine(const Expr& expr);

/// How a token compares in expressions: a whole number as itself, anything else as a hash that no
/// number can equal.
Wide token_code(std::string_view token);
inline bool is_word_code(Wide code) { return code >> 64 == Wide{1} << 36; }

}  // namespace lockstep::gen
