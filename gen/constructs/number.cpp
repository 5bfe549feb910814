#include "gen/constructs/number.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

/// `token` times 10^digits, saturating far beyond 64 bits. Nothing if it is not a number, or has
/// more decimals that matter.
std::optional<Wide> parse_fixed(std::string_view token, int digits) {
  const bool negative = token.starts_with('-');
  if (negative || token.starts_with('+')) token.remove_prefix(1);
  if (token.empty() || token == ".") return std::nullopt;
  Wide value = 0;
  const auto append = [&](int digit) { value = std::min(value * 10 + digit, Wide{1} << 100); };
  bool in_decimals = false;
  for (const char c : token) {
    if (c == '.' && digits > 0 && !in_decimals) {
      in_decimals = true;
    } else if (c < '0' || c > '9' || (in_decimals && digits == 0 && c != '0')) {
      return std::nullopt;
    } else if (!in_decimals || digits > 0) {
      append(c - '0');
      if (in_decimals) --digits;
    }
  }
  for (; digits > 0; --digits) append(0);
  return negative ? -value : value;
}

/// `expr` plus `units` of its last decimal place.
Expr plus(Expr expr, int units) {
  if (units == 0) return expr;
  if (expr.op != Expr::Op::constant) {
    return Expr::binary(Expr::Op::add, std::move(expr), Expr::number(units));
  }
  expr.constant += units;
  return expr;
}

struct Bounds {
  Expr low;
  Expr high;
  bool low_open;
  bool high_open;
  std::string text;

  std::unique_ptr<Number> closed(int digits) const {
    return std::make_unique<Number>(plus(with_digits(low, digits), low_open ? 1 : 0),
                                    plus(with_digits(high, digits), high_open ? -1 : 0), text,
                                    Domain::Origin::declared);
  }
};

Bounds parse_bounds(Parser& parser, Expr (*parse_bound)(Parser&)) {
  Scanner& scanner = parser.scanner;
  const std::size_t start = scanner.offset();
  Bounds bounds{};
  bounds.low_open = scanner.accept("(");
  if (!bounds.low_open && !scanner.accept("[")) {
    scanner.reject_unexpected("an interval, such as [1, 100]");
  }
  bounds.low = parse_bound(parser);
  scanner.expect(",");
  bounds.high = parse_bound(parser);
  bounds.high_open = scanner.accept(")");
  if (!bounds.high_open && !scanner.accept("]")) scanner.reject_unexpected("`]` or `)`");
  bounds.text = scanner.text_since(start);
  return bounds;
}

}  // namespace

std::unique_ptr<Number> Number::parse_interval(Parser& parser) {
  return parse_bounds(parser, parse_whole_number).closed(0);
}

std::unique_ptr<Number> Number::parse_real(Parser& parser) {
  parser.scanner.expect("(");
  const Bounds bounds = parse_bounds(parser, parse_number);
  if (!parser.scanner.accept(",")) parser.scanner.reject_unexpected("`, digits=2`");
  parse_option(parser, {"digits"});
  const int digits = parse_option_value(parser, {0, 18});
  parser.scanner.expect(")");
  for (const Expr* bound : {&bounds.low, &bounds.high}) {
    if (bound->digits > digits) {
      parser.scanner.reject_at(bound->offset,
                               fmt::format("this bound has more than {} decimals", digits));
    }
  }
  return bounds.closed(digits);
}

std::unique_ptr<Number> positions(const Expr& count, int base, std::string text) {
  return std::make_unique<Number>(Expr::number(base), plus(count, base - 1), std::move(text),
                                  Domain::Origin::implied);
}

void Number::adopt(Parser& parser, SymbolId id) {
  for (const Expr* bound : {&low_, &high_}) {
    if (!bound->symbols().empty()) continue;
    if (!limits_.contains(State(parser.format).evaluate(*bound))) {
      parser.scanner.reject_at(bound->offset,
                               low_.digits == 0 ? "this bound does not fit in 64 bits"
                                                : "with its decimals, this bound is over 64 bits");
    }
  }
  Symbol& symbol = parser.scopes[id];
  symbol.digits = low_.digits;
  symbol.range = limits_ & Interval{static_range(parser.format, low_).low,
                                    static_range(parser.format, high_).high};
  if (symbol.range.empty() && low_.symbols().empty() && high_.symbols().empty()) {
    parser.scanner.reject_at(low_.offset, fmt::format("the interval {} is empty", text_));
  }
  // A field that is never available still needs a range for estimates.
  if (symbol.range.empty()) symbol.range = Interval::of_values();
  if (const auto narrowing =
          origin_ == Origin::declared ? parser.narrowing(symbol) : std::nullopt) {
    symbol.range = limits_ = parse_narrowing(symbol, *narrowing);
  }
  parser.scopes.set_bounds(id, low_, high_);
}

Interval Number::parse_narrowing(const Symbol& symbol, std::string_view text) const {
  const auto parse_end = [&](std::string_view end, Wide absent) {
    if (end.empty() && !text.empty()) return absent;
    const std::size_t e = end.find('e');
    const auto exponent = e == std::string_view::npos ? 0 : parse_integer(end.substr(e + 1));
    const auto value =
        exponent >= 0 && exponent <= 18
            ? parse_fixed(end.substr(0, e), symbol.digits + static_cast<int>(*exponent))
            : std::nullopt;
    if (!value)
      fail("--set {}={}: expected a number or a range, as in 100 or 1..8", symbol.name, text);
    return *value;
  };
  const std::size_t dots = text.find("..");
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const Interval narrowed =
      symbol.range & Interval{parse_end(text.substr(0, dots), symbol.range.low),
                              parse_end(last, symbol.range.high)};
  if (narrowed.empty()) {
    fail("--set {}={}: no such value lies in {}; --set can only narrow a field", symbol.name, text,
         text_);
  }
  return narrowed;
}

Expr Number::inhabited() const {
  if (limits_ == Interval::of_values()) return Expr::binary(Expr::Op::less_equal, low_, high_);
  return Expr::binary(Expr::Op::less_equal,
                      Expr::binary(Expr::Op::max, low_, Expr::number(limits_.low)),
                      Expr::binary(Expr::Op::min, high_, Expr::number(limits_.high)));
}

Value Number::read(Reader& reader, const Symbol& symbol) const {
  const std::string_view token = reader.take(symbol);
  const auto value = parse_fixed(token, symbol.digits);
  if (!value) {
    reader.reject(fmt::format(
        "{} is `{}`, which is not {}", reader.describe(symbol), shortened(token),
        symbol.digits == 0 ? "a whole number"
                           : "a number with at most " + counted(symbol.digits, "decimal")));
  }
  check(reader, symbol, *value, token);
  return static_cast<Value>(*value);
}

void Number::check(Reader& reader, const Symbol& symbol, Wide value, std::string_view shown) const {
  const Interval legal = range(reader.state());
  if (legal.contains(value)) return;
  const bool too_low = value < legal.low;
  const Expr& bound = too_low ? low_ : high_;
  const Wide limit = too_low ? legal.low : legal.high;
  const std::string why = reader.state().evaluate(bound) == limit
                              ? fmt::format("to lie in {}{}", text_, reader.describe_values(bound))
                          : limits_ == Interval::of_values() ? "to fit in 64 bits"
                                                             : "as --set narrows it";
  reader.reject(fmt::format("{} is {}, but must be at {} {} {}", reader.describe(symbol),
                            shortened(shown), too_low ? "least" : "most",
                            decimal(limit, symbol.digits), why));
}

std::string Number::bounds(Emitter& emitter) const {
  const std::string low = emitter.expression(low_);
  const std::string high = emitter.expression(high_);
  if (limits_ == Interval::of_values()) return low + ", " + high;
  return fmt::format("larger({}, {}), smaller({}, {})", low, Emitter::literal(limits_.low), high,
                     Emitter::literal(limits_.high));
}

std::string Number::reading(Emitter& emitter, SymbolId id) const {
  return fmt::format("number({}, {}{})", emitter.label(id), bounds(emitter),
                     low_.digits > 0 ? fmt::format(", {}", low_.digits) : "");
}

void Number::write(Value value, std::string& text) const {
  if (low_.digits > 0) {
    text += decimal(value, low_.digits);
  } else {
    const fmt::format_int digits(value);
    text.append(digits.data(), digits.size());
  }
}

}  // namespace lockstep::gen
