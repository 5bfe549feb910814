#include "gen/format/emitter.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace lockstep::gen {
namespace {

bool is_visible_ascii(char c) { return c >= ' ' && c <= '~'; }

bool is_distinct(const Symbol& symbol) {
  return symbol.aggregate && symbol.aggregate->function == Aggregate::Function::distinct;
}

/// Lower case, since macros such as M_PI_2 are not, and with the id, which no keyword ends in.
std::string identifier_of(const Symbol& symbol) {
  std::string name;
  for (const char c : symbol.name.substr(0, 24)) {
    const auto lower = static_cast<char>(c | 0x20);
    if (lower >= 'a' && lower <= 'z') {
      name += lower;
    } else if (!name.empty() && c >= '0' && c <= '9') {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.empty()) name = "token";
  return fmt::format("{}{}{}", name, name.ends_with('_') ? "" : "_", symbol.id);
}

const char* type_of(const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::sequence || symbol.uses.keeps_elements) return "List";
  if (symbol.kind == Symbol::Kind::loop) return "Loop";
  if (symbol.pool) return symbol.pool->is_forest() ? "Forest" : "Pool";
  return is_distinct(symbol) ? "Distinct" : "Int";
}

/// What follows a symbol's variable to give its value in expressions.
const char* value_member_of(const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::sequence) return ".last";
  if (symbol.kind == Symbol::Kind::loop) return ".index";
  if (symbol.pool) return ".size";
  return is_distinct(symbol) ? ".holds" : "";
}

/// Empty for an operation that is not written between its operands.
std::string_view infix_of(Expr::Op op) {
  using enum Expr::Op;
  switch (op) {
    case add: return "+";
    case subtract: return "-";
    case multiply: return "*";
    case divide: return "/";
    case remainder: return "%";
    case less: return "<";
    case less_equal: return "<=";
    case equal: return "==";
    case not_equal: return "!=";
    case logical_and: return "&&";
    case logical_or: return "||";
    default: return "";
  }
}

}  // namespace

std::vector<std::string> Emitter::declarations() const {
  std::vector<std::string> lines;
  for (const SymbolId id : used_) {
    const Symbol& symbol = format_[id];
    lines.push_back(fmt::format("{} {}{};", type_of(symbol), identifier_of(symbol),
                                symbol.uses.keeps_elements ? "{keep_elements}" : ""));
  }
  return lines;
}

void Emitter::block(std::string_view head, const std::function<void()>& body) {
  line("{} {{", head);
  ++depth_;
  body();
  --depth_;
  line("}}");
}

void Emitter::comment(std::size_t offset) {
  const std::string_view text = format_.text;
  const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
  if (std::exchange(quoted_line_, start) == start) return;
  std::string quoted(trimmed(text.substr(start, text.find('\n', start) - start)));
  std::ranges::replace_if(quoted, std::not_fn(is_visible_ascii), ' ');
  // The closing mark keeps a final backslash from swallowing the next line.
  line("// `{}`", quoted);
}

void Emitter::set(SymbolId id, std::string_view value) {
  line("{} = {};", variable(id), value);
  feed(id, Feed::Per::field);
}

void Emitter::reset_aggregates(SymbolId loop) {
  for (const SymbolId id : format_[loop].uses.resets) {
    using enum Aggregate::Function;
    const auto function = format_[id].aggregate->function;
    line("{} = {};", variable(id),
         function == sum   ? "0"
         : function == min ? "unbounded"
         : function == max ? "-unbounded"
                           : "Distinct{true, {}}");
  }
}

void Emitter::feed(SymbolId anchor, Feed::Per per) {
  for (const Feed& feed : format_[anchor].uses.feeds) {
    if (feed.per != per) continue;
    using enum Aggregate::Function;
    const Aggregate& aggregate = *format_[feed.aggregate].aggregate;
    const std::string total = variable(feed.aggregate);
    std::vector<std::string> terms;
    for (const Expr& argument : feed.arguments) terms.push_back(expression(argument));
    if (aggregate.function == sum) {
      line("{0} = {0} + {1};", total, operand(feed.arguments[0]));
    } else if (aggregate.function != distinct) {
      line("{0} = {1}({0}, {2});", total, aggregate.function == min ? "smaller" : "larger",
           terms[0]);
    } else {
      line("{}.add({{{}}});", total, fmt::join(terms, ", "));
      if (!aggregate.enforced) continue;
      line("require({}.holds, {});", total,
           literal(fmt::format("this repeats an earlier one, against `{}`",
                               format_[feed.aggregate].name)));
    }
  }
}

std::string Emitter::variable(SymbolId id) {
  used_.insert(id);
  return identifier_of(format_[id]);
}

std::string Emitter::pool(SymbolId id) {
  return variable(id) + (format_[id].pool ? "" : ".pool()");
}

std::string Emitter::tuple(const std::vector<Expr>& parts) {
  std::vector<std::string> terms;
  terms.reserve(parts.size());
  for (const Expr& part : parts) terms.push_back(expression(part));
  return fmt::format("{{{}}}", fmt::join(terms, ", "));
}

std::string Emitter::operand(const Expr& expr) {
  const bool bare = infix_of(expr.op).empty() && expr.op != Expr::Op::negate;
  return bare ? expression(expr) : "(" + expression(expr) + ")";
}

std::string Emitter::expression(const Expr& expr) {
  using enum Expr::Op;
  const std::vector<Expr>& operands = expr.operands;
  switch (expr.op) {
    case constant:
      if (expr.type == Expr::Type::condition) return expr.constant != 0 ? "true" : "false";
      return expr.type == Expr::Type::text ? "code(" + literal(expr.word) + ")"
                                           : literal(expr.constant);
    case symbol: return variable(expr.symbol) + value_member_of(format_[expr.symbol]);
    case has: return fmt::format("{}.has({})", pool(expr.symbol), tuple(operands));
    case least: return variable(expr.symbol) + ".least()";
    case greatest: return variable(expr.symbol) + ".greatest()";
    case whole: return variable(expr.symbol) + ".whole";
    case length: return variable(expr.symbol) + ".count";
    case element: return fmt::format("{}[{}]", variable(expr.symbol), expression(operands[0]));
    case negate: return "-" + operand(operands[0]);
    case logical_not: return "!" + operand(operands[0]);
    case abs: return fmt::format("magnitude({})", expression(operands[0]));
    case min:
    case max:
      return fmt::format("{}({}, {})", expr.op == min ? "smaller" : "larger",
                         expression(operands[0]), expression(operands[1]));
    default: {
      // Between two plain literals, C++ would use its own unchecked arithmetic.
      const bool plain = std::ranges::all_of(operands, [](const Expr& side) {
        return side.op == constant && side.type == Expr::Type::number;
      });
      const std::string left = operand(operands[0]);
      return fmt::format("{} {} {}", plain ? "Int(" + left + ")" : left, infix_of(expr.op),
                         operand(operands[1]));
    }
  }
}

std::string Emitter::literal(std::string_view text) {
  std::string code = "\"";
  for (const char c : text) {
    // Question marks could make a trigraph. Octal escapes end by themselves, unlike hex ones.
    if (c == '"' || c == '\\' || c == '?') code += '\\';
    code += is_visible_ascii(c) ? std::string(1, c)
                                : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return code + (text.find('\0') == std::string_view::npos ? "\"" : "\"sv");
}

std::string Emitter::literal(Wide number) {
  constexpr Wide most = std::numeric_limits<Value>::max();
  if (-most <= number && number <= most) return fmt::to_string(number);
  constexpr Wide unit = 1'000'000'000'000'000'000;
  return fmt::format("(Int({}) * {} + {})", literal(number / unit), unit, number % unit);
}

std::string Emitter::literal(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(literal(text));
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

}  // namespace lockstep::gen
