#include "gen/format/expression.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace lockstep::gen {

Expr Expr::unary(Op op, Expr operand) {
  Expr result{.op = op,
              .type = op >= Op::less ? Type::condition : Type::number,
              .digits = op >= Op::less ? 0 : operand.digits,
              .offset = operand.offset};
  result.operands.push_back(std::move(operand));
  return result;
}

Expr Expr::binary(Op op, Expr left, Expr right) {
  Expr result = unary(op, std::move(left));
  if (op == Op::multiply) result.digits += right.digits;
  result.operands.push_back(std::move(right));
  return result;
}

std::vector<SymbolId> Expr::symbols() const {
  std::vector<SymbolId> found;
  if (symbol != no_symbol) found.push_back(symbol);
  for (const Expr& operand : operands) {
    for (const SymbolId id : operand.symbols()) found.push_back(id);
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::size_t Expr::node_count() const {
  std::size_t count = 1;
  for (const Expr& operand : operands) count += operand.node_count();
  return count;
}

std::optional<Affine> as_affine(const Expr& expr) {
  using enum Expr::Op;
  const auto if_small = [](Affine form) {
    constexpr Interval small{-(Wide{1} << 31), Wide{1} << 31};
    return small.contains(form.slope) && small.contains(form.offset) ? std::optional(form)
                                                                     : std::nullopt;
  };
  if (expr.op == constant) return if_small({no_symbol, 0, expr.constant});
  if (expr.op == symbol) return Affine{expr.symbol, 1, 0};
  if (expr.op == length) return as_affine(expr.operands[0]);
  if (expr.op != add && expr.op != subtract && expr.op != multiply) return std::nullopt;
  const auto a = as_affine(expr.operands[0]);
  const auto b = as_affine(expr.operands[1]);
  if (!a || !b) return std::nullopt;
  const bool both_vary = a->symbol != no_symbol && b->symbol != no_symbol;
  if (both_vary && (expr.op == multiply || a->symbol != b->symbol)) return std::nullopt;
  const SymbolId variable = std::max(a->symbol, b->symbol);
  if (expr.op == multiply) {
    return if_small({variable, a->slope * b->offset + b->slope * a->offset, a->offset * b->offset});
  }
  const int sign = expr.op == add ? 1 : -1;
  return if_small({variable, a->slope + sign * b->slope, a->offset + sign * b->offset});
}

Wide token_code(std::string_view token) {
  const auto number = parse_integer(token);
  if (number && std::to_string(*number) == token) return *number;
  return (Wide{1} << 100) + hash_of(token);
}

}  // namespace lockstep::gen
