#include "gen/format/advice.hpp"

#include <fmt/ranges.h>

namespace lockstep::gen {
namespace {

constexpr std::string_view on_pools =
    "a value that is present with `pool()` and `x:pick(S)`, and one that is absent with "
    "`where not has(S, x)`";
constexpr std::string_view on_forests =
    "links and cuts with `forest(n)`, `apart(f)`, `joined(f)` and `pick(f)`";
constexpr std::string_view on_graphs =
    "a graph that is `connected`, `simple`, `acyclic`, `bipartite` or `strongly_connected`, and a "
    "rooted tree with `parents(n)`";
constexpr std::string_view on_strings =
    "balanced brackets with `brackets(n)`, a long number with `digits(n)`, and so many of one "
    "character with `require count(s, \"A\") == 1`";
constexpr std::string_view on_lists =
    "a list that is `sorted` or `distinct`, a `permutation(n)`, a member of a list with "
    "`x:pick(a)`, and so many of one value with `require count(a, 0) == 1`";
constexpr std::string_view on_points =
    "different lines with `require distinct(x, y)`, and a simple or `convex` polygon with "
    "`polygon(n, [a, b])`";
constexpr std::string_view on_equations =
    "a value that others decide with an interval of one value, as in `y:[n - x, n - x]`";

bool has_op(const Expr& expr, Expr::Op op) {
  return expr.op == op ||
         std::ranges::any_of(expr.operands, [&](const Expr& part) { return has_op(part, op); });
}

bool is_list(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::sequence && !symbol.is_string();
}

bool is_end_of_edge(const Symbol& symbol) { return symbol.role.is_edge_end(); }

std::string clause(const std::vector<std::string_view>& parts) {
  return fmt::format("the format can build {}", fmt::join(parts, "; "));
}

std::string advice_on(const Format& format, const Expr& condition) {
  const auto mentions = [&](auto kind) {
    return std::ranges::any_of(condition.symbols(),
                               [&](SymbolId id) { return std::invoke(kind, format[id]); });
  };
  if (has_op(condition, Expr::Op::has)) {
    return clause({"a member of a pool with `x:pick(S)` or `(x, y):pick(S)`"});
  }
  if (mentions(is_end_of_edge)) return clause({on_graphs});
  if (mentions(&Symbol::is_string)) return clause({on_strings});
  if (mentions(is_list)) return clause({on_lists});
  if (mentions([](const Symbol& symbol) { return symbol.kind == Symbol::Kind::counter; })) {
    return clause({on_pools, "a sequence that ends in balance with `brackets(n)`"});
  }
  return has_op(condition, Expr::Op::equal) ? clause({on_equations}) : constructs_to_try(format);
}

}  // namespace

std::string constructs_to_try(const Format& format) {
  const auto has = [&](auto kind) { return !format.select(kind).empty(); };
  // The second of two numbers on a repeated line: a point, or a pair of vertices.
  const auto ends_pair = [&](const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::number && symbol.loop != no_symbol &&
           format[symbol.id - 1].kind == Symbol::Kind::number && !is_end_of_edge(symbol) &&
           !is_end_of_edge(format[symbol.id - 1]);
  };
  const bool has_operations = has(&Symbol::is_tag);
  std::vector<std::string_view> parts;
  if (has_operations) parts.push_back(on_pools);
  if (has_operations && has(ends_pair)) parts.push_back(on_forests);
  if (!has_operations && has(ends_pair)) parts.push_back(on_points);
  if (format.has_graph() || (!has_operations && has(ends_pair))) parts.push_back(on_graphs);
  if (has(&Symbol::is_string)) parts.push_back(on_strings);
  if (has(is_list)) parts.push_back(on_lists);
  if (parts.empty()) parts = {on_equations, on_pools};
  return clause(parts);
}

std::string advice_on_line(const Format& format, std::size_t offset) {
  const auto line_of = [&](std::size_t at) { return format.text.find('\n', at); };
  for (const Expr& condition : format.conditions) {
    if (line_of(condition.offset) == line_of(offset)) return advice_on(format, condition);
  }
  return "";
}

}  // namespace lockstep::gen
