// Recursive descent, loosest first: or, and, not, comparisons, + -, * / %, unary minus, atoms.
#include <fmt/format.h>

#include "base/text.hpp"
#include "gen/language/parser.hpp"

namespace lockstep::gen {
namespace {

using Op = Expr::Op;
using Type = Expr::Type;
using Function = Aggregate::Function;

constexpr int max_nesting = 32;
constexpr std::size_t max_nodes = 400;
constexpr int max_digits = 36;

Wide power_of_ten(int exponent) { return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1); }

/// Thrown while trying an aggregate's arguments in a scope that lacks one of their names.
struct UnknownName {
  std::string name;
  std::size_t offset;
};

class ExpressionParser {
 public:
  explicit ExpressionParser(Parser& parser)
      : parser_(parser), scanner_(parser.scanner), scopes_(parser.scopes) {}

  Expr disjunction() {
    Expr left = conjunction();
    while (scanner_.accept_word("or")) left = logical(Op::logical_or, left, conjunction());
    return left;
  }

  Expr sum() {
    Expr left = product();
    while (const auto op = scanner_.accept_operator({{"+", Op::add}, {"-", Op::subtract}})) {
      left = arithmetic(*op, left, product());
    }
    return left;
  }

  Expr expect(Type type, Expr expr) {
    if (expr.type == type) return expr;
    scanner_.reject_at(expr.offset,
                       type == Type::condition ? "expected a condition, such as `u != v`"
                       : expr.type == Type::condition
                           ? "expected a number, not a condition"
                           : "expected a number; a token, string or list can only be compared "
                             "with == and !=, indexed, or measured with len()");
  }

  Expr expect_whole(Expr expr) {
    if (expect(Type::number, expr).digits > 0) {
      scanner_.reject_at(expr.offset, "expected a whole number; only real() takes decimals");
    }
    return expr;
  }

 private:
  /// Bounds the recursion of parsing, and so of evaluating.
  template <class Parse>
  Expr nested(Parse parse) {
    if (++nesting_ > max_nesting) {
      scanner_.reject(fmt::format("an expression may nest at most {} deep", max_nesting));
    }
    Expr result = parse();
    --nesting_;
    return result;
  }

  Expr joined(Op op, Expr left, Expr right) {
    Expr result = Expr::binary(op, std::move(left), std::move(right));
    if (result.node_count() > max_nodes || result.digits > max_digits) {
      scanner_.reject_at(result.offset, fmt::format("an expression may have at most {} terms and "
                                                    "{} decimals",
                                                    max_nodes / 2, max_digits));
    }
    return result;
  }

  Expr logical(Op op, const Expr& left, const Expr& right) {
    // In two steps, so that every compiler reports the left side first.
    Expr checked = expect(Type::condition, left);
    return joined(op, std::move(checked), expect(Type::condition, right));
  }

  Expr arithmetic(Op op, const Expr& left, const Expr& right) {
    if (op == Op::divide || op == Op::remainder) {
      return joined(op, expect_whole(left), expect_whole(right));
    }
    const bool any_type = op == Op::equal || op == Op::not_equal;
    for (const Expr* side : {&left, &right}) {
      if (!any_type || side->type == Type::condition) expect(Type::number, *side);
    }
    if (op == Op::multiply) return joined(op, left, right);
    const int digits = std::max(left.digits, right.digits);
    return joined(op, with_digits(left, digits), with_digits(right, digits));
  }

  Expr conjunction() {
    Expr left = negation();
    while (scanner_.accept_word("and")) left = logical(Op::logical_and, left, negation());
    return left;
  }

  Expr negation() {
    if (!scanner_.accept_word("not")) return comparisons();
    return Expr::unary(Op::logical_not,
                       expect(Type::condition, nested([&] { return negation(); })));
  }

  /// `a < b <= c` means `a < b and b <= c`, as in a statement's constraints.
  Expr comparisons() {
    Expr left = sum();
    std::optional<Expr> all;
    while (true) {
      const bool swapped = scanner_.rest().starts_with('>');
      const auto op = scanner_.accept_operator({{"==", Op::equal},
                                                {"!=", Op::not_equal},
                                                {"<=", Op::less_equal},
                                                {">=", Op::less_equal},
                                                {"<", Op::less},
                                                {">", Op::less}});
      if (!op) break;
      Expr right = sum();
      Expr link = arithmetic(*op, swapped ? right : left, swapped ? left : right);
      link.offset = left.offset;
      all = all ? logical(Op::logical_and, *all, link) : link;
      left = std::move(right);
    }
    if (scanner_.rest().starts_with('=')) scanner_.reject_unexpected("a comparison");
    return all.value_or(left);
  }

  Expr product() {
    Expr left = signed_atom();
    while (!scanner_.rest().starts_with("**") && !scanner_.rest().starts_with("//")) {
      const auto op =
          scanner_.accept_operator({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}});
      if (!op) break;
      left = arithmetic(*op, left, signed_atom());
    }
    return left;
  }

  Expr signed_atom() {
    const std::size_t start = scanner_.offset();
    Expr result = nested([&] {
      if (scanner_.accept("+")) return expect(Type::number, signed_atom());
      if (!scanner_.accept("-")) return atom();
      Expr operand = expect(Type::number, signed_atom());
      if (operand.op != Op::constant) return Expr::unary(Op::negate, std::move(operand));
      operand.constant = -operand.constant;
      return operand;
    });
    result.offset = start;
    return result;
  }

  Expr atom() {
    if (scanner_.accept("(")) {
      Expr inner = disjunction();
      scanner_.expect(")");
      return inner;
    }
    if (const auto text = scanner_.accept_quoted()) {
      return {.type = Type::text, .constant = token_code(*text), .word = *text};
    }
    if (scanner_.rest().find_first_of("0123456789") == 0) return literal();
    const std::string word(scanner_.peek_word());
    const std::size_t start = scanner_.offset();
    for (const auto* function : {"min", "max", "sum", "distinct", "abs", "len"}) {
      if (scanner_.accept_word(function)) return call(word, start);
    }
    if (scanner_.accept_call("count")) return aggregate(Function::sum, start, true);
    if (scanner_.accept_call("has")) return membership();
    if (word.empty() || is_keyword(word)) scanner_.reject_unexpected("a number or a name");
    return reference();
  }

  Expr literal() {
    const std::string_view text = scanner_.rest();
    const auto is_digit = [&](std::size_t i) {
      return i < text.size() && text[i] >= '0' && text[i] <= '9';
    };
    std::string mantissa;
    std::size_t end = 0;
    Wide exponent = 0;
    for (; is_digit(end); ++end) mantissa += text[end];
    if (text.substr(end).starts_with('.') && is_digit(end + 1)) {
      for (++end; is_digit(end); ++end, --exponent) mantissa += text[end];
    }
    if (text.substr(end).find_first_of("eE") == 0) {
      std::size_t stop = end + (text.substr(end + 1).find_first_of("+-") == 0 ? 2 : 1);
      while (is_digit(stop)) ++stop;
      exponent += parse_integer(text.substr(end + 1, stop - end - 1)).value_or(1000);
      end = stop;
    }
    for (; exponent < 0 && mantissa.size() > 1 && mantissa.ends_with('0'); ++exponent) {
      mantissa.pop_back();
    }
    if (mantissa == "0" && exponent < 0) exponent = 0;
    if (exponent < -max_digits || std::ssize(mantissa) + std::max<Wide>(0, exponent) > 38) {
      scanner_.reject("this is not a number of at most 38 digits, such as 250000 or 2.5e5");
    }
    scanner_.accept(text.substr(0, end));
    Expr number{.digits = static_cast<int>(std::max<Wide>(0, -exponent))};
    for (const char digit : mantissa) number.constant = number.constant * 10 + (digit - '0');
    number.constant *= power_of_ten(static_cast<int>(std::max<Wide>(0, exponent)));
    return number;
  }

  Expr resolve() {
    const std::size_t start = scanner_.offset();
    const std::string name = scanner_.take_name();
    const Expr* meaning = scopes_.find(name, aggregate_scope_.value_or(scopes_.current()));
    if (meaning != nullptr) return *meaning;
    if (aggregate_scope_) throw UnknownName{name, start};
    if (scanner_.rest().starts_with('(')) {
      scanner_.reject_at(start, fmt::format("unknown function `{}`; there are min, max, abs, len, "
                                            "sum, count, distinct and has",
                                            name));
    }
    scopes_.reject_unknown(name, start);
  }

  bool is_sequence(const Expr& expr) {
    return expr.op == Op::symbol && scopes_[expr.symbol].kind == Symbol::Kind::sequence;
  }

  bool is_pool(const Expr& expr) { return expr.op == Op::symbol && scopes_[expr.symbol].pool; }

  Expr membership() {
    if (aggregate_scope_)
      scanner_.reject("an aggregate goes over values, and has() is a condition");
    Expr result{.op = Op::has, .type = Type::condition, .symbol = parse_collection(parser_)};
    scanner_.expect(",");
    result.operands = parse_member(parser_, result.symbol, [&] { return sum(); });
    scanner_.expect(")");
    return result;
  }

  Expr length() {
    const std::size_t start = scanner_.offset();
    Expr measured = resolve();
    if (is_pool(measured)) return measured;
    if (!is_sequence(measured)) scanner_.reject_at(start, "len() takes a list, a string or a pool");
    Expr result{.op = Op::length, .symbol = measured.symbol};
    result.operands.push_back(scopes_[measured.symbol].count);
    return result;
  }

  Expr extreme_of_pool(Op op) {
    const std::size_t start = scanner_.offset();
    const SymbolId pool = parse_collection(parser_);
    const int digits = columns_of(parser_, pool, 1, start)[0].digits;
    // A later line may yet add a word.
    parser_.at_end.emplace_back([&parser = parser_, pool, start] {
      if (parser.scopes[pool].pool->columns[0].holds_words)
        parser.scanner.reject_at(start, "a pool that holds words has no min or max");
      return false;
    });
    return {.op = op, .digits = digits, .symbol = pool};
  }

  Expr reference() {
    const std::size_t start = scanner_.offset();
    Expr result = resolve();
    if (is_pool(result)) {
      scanner_.reject_at(
          start, fmt::format("`{0}` is a pool; ask for len({0}) or has({0}, x), or its min or max",
                             scopes_[result.symbol].name));
    }
    if (!is_sequence(result)) return result;
    if (scanner_.accept("[")) {
      result.op = Op::element;
      result.operands.push_back(expect_whole(sum()));
      scanner_.expect("]");
    } else if (aggregate_scope_ && (result.type == Type::number || in_counted_)) {
      per_element_.push_back(result.symbol);
      return result;
    } else {
      result = {.op = Op::whole, .type = Type::text, .symbol = result.symbol};
    }
    scopes_[result.symbol].uses.keeps_elements = true;
    return result;
  }

  Expr call(const std::string& function, std::size_t start) {
    const bool has_many = scanner_.bracket_holds_comma();
    scanner_.expect("(");
    if (function == "sum") return aggregate(Function::sum, start);
    if (function == "distinct") return aggregate(Function::distinct, start);
    Expr result;
    if (function == "len") {
      result = length();
    } else if (function == "abs") {
      result = Expr::unary(Op::abs, expect(Type::number, sum()));
    } else if (has_many) {
      const Op op = function == "min" ? Op::min : Op::max;
      for (result = sum(); scanner_.accept(",");) result = arithmetic(op, result, sum());
    } else if (const Expr* named =
                   scopes_.find(std::string(scanner_.peek_word()), scopes_.current());
               named != nullptr && is_pool(*named) && !aggregate_scope_) {
      result = extreme_of_pool(function == "min" ? Op::least : Op::greatest);
    } else {
      return aggregate(function == "min" ? Function::min : Function::max, start);
    }
    scanner_.expect(")");
    return result;
  }

  /// The arguments of a `count`, as one comparison that is 1 or 0.
  Expr comparison_to_count() {
    in_counted_ = true;
    Expr each = sum();
    in_counted_ = false;
    if (!scanner_.accept(",")) scanner_.reject_unexpected("`,` and the value to count");
    const Expr value = sum();
    const bool is_word = value.op == Op::whole || value.word.size() > 1;
    if (is_sequence(each) && scopes_[each.symbol].is_string()) {
      const SymbolId loop = scopes_.loop_around(each.symbol);
      if (is_word || (loop != no_symbol && scopes_[loop].is_word_list())) {
        std::erase(per_element_, each.symbol);
        each.op = Op::whole;
        scopes_[each.symbol].uses.keeps_elements = true;
      }
    }
    Expr comparison = arithmetic(Op::equal, each, value);
    comparison.type = Type::number;
    return comparison;
  }

  /// What a count of one field's own values compares them with, if that cannot change meanwhile.
  std::optional<Expr> counted_value(const std::vector<Feed>& feeds) {
    const auto& sides = feeds[0].arguments[0].operands;
    const bool may_change = std::ranges::any_of(sides[1].symbols(), [&](SymbolId id) {
      return id >= feeds[0].loops[0] || scopes_[id].kind == Symbol::Kind::counter;
    });
    const bool is_plain = sides[0].op == Op::symbol && sides[0].symbol == feeds[0].anchor;
    return feeds.size() == 1 && is_plain && !may_change ? std::optional(sides[1]) : std::nullopt;
  }

  /// An aggregate's arguments as `scope` sees them. It has no loops if they name nothing that
  /// repeats there.
  Feed parse_feed(Scopes::ScopeId scope, bool is_count) {
    aggregate_scope_ = scope;
    per_element_.clear();
    Feed feed;
    do {
      const Expr& argument = feed.arguments.emplace_back(is_count ? comparison_to_count() : sum());
      for (const SymbolId id : argument.symbols()) {
        if (scopes_[id].is_field()) feed.anchor = std::max(feed.anchor, id);
      }
    } while (!is_count && scanner_.accept(","));
    scanner_.expect(")");
    aggregate_scope_.reset();
    if (feed.anchor == no_symbol) return feed;
    if (scope != scopes_.current() && scopes_.scope_of(feed.anchor) != scope) return feed;
    if (std::ranges::count(per_element_, feed.anchor) < std::ssize(per_element_)) {
      scanner_.reject_at(feed.arguments[0].offset,
                         "an aggregate goes over one list, which must be its latest name");
    }
    if (!per_element_.empty()) {
      feed.per = Feed::Per::element;
      feed.loops.push_back(feed.anchor);
    }
    for (SymbolId loop = scopes_.loop_around(feed.anchor); !scopes_.is_open(loop);
         loop = scopes_.loop_around(loop)) {
      feed.loops.insert(feed.loops.begin(), loop);
    }
    return feed;
  }

  /// Tries the arguments in each scope that they could come from. Several `case` lines may have
  /// the names, and then all of them feed the aggregate.
  Expr aggregate(Function function, std::size_t start, bool is_count = false) {
    if (aggregate_scope_) scanner_.reject_at(start, "aggregates cannot nest");
    const std::size_t arguments = scanner_.offset();
    const int nesting = nesting_;
    std::optional<UnknownName> unknown;
    std::optional<Feed> plain;
    std::size_t end = arguments;
    for (const auto& group : scopes_.aggregate_candidates()) {
      std::vector<Feed> feeds;
      for (const Scopes::ScopeId scope : group) {
        scanner_.rewind(arguments);
        try {
          Feed feed = parse_feed(scope, is_count);
          end = scanner_.offset();
          (feed.loops.empty() ? plain.emplace() : feeds.emplace_back()) = std::move(feed);
        } catch (const UnknownName& name) {
          if (!unknown || name.offset > unknown->offset) unknown = name;
          aggregate_scope_.reset();
          in_counted_ = false;
          nesting_ = nesting;
        }
      }
      scanner_.rewind(end);
      if (!feeds.empty()) return declare_aggregate(function, is_count, start, std::move(feeds));
    }
    if (!plain) scopes_.reject_unknown(unknown->name, unknown->offset);
    if (function == Function::distinct && plain->arguments.size() > 1) {
      return pairwise_different(plain->arguments);
    }
    scanner_.reject_at(start,
                       "this needs a list, or a field of an earlier block in the same "
                       "scope; is the line indented too far?");
  }

  Expr declare_aggregate(Function function, bool is_count, std::size_t start,
                         std::vector<Feed> feeds) {
    const bool is_number = function != Function::distinct;
    int digits = 0;
    for (Feed& feed : feeds) {
      feed.aggregate = scopes_.next_id();
      if (is_number && feed.arguments.size() > 1) {
        scanner_.reject_at(feed.arguments[1].offset, "sum() takes one expression");
      }
      if (is_number) digits = std::max(digits, expect(Type::number, feed.arguments[0]).digits);
    }
    for (Feed& feed : feeds) {
      if (is_number) feed.arguments[0] = with_digits(feed.arguments[0], digits);
      scopes_[feed.anchor].uses.feeds.push_back(feed);
    }
    scopes_[feeds[0].loops[0]].uses.resets.push_back(scopes_.next_id());
    const Type type = is_number ? Type::number : Type::condition;
    Aggregate total{.function = function, .is_count = is_count};
    if (is_count) total.counted = counted_value(feeds);
    total.feeds = std::move(feeds);
    const SymbolId id = scopes_.declare({.kind = Symbol::Kind::aggregate,
                                         .name = scanner_.text_since(start),
                                         .offset = start,
                                         .type = type,
                                         .digits = digits,
                                         .aggregate = std::move(total)});
    return {.op = Op::symbol, .type = type, .digits = digits, .symbol = id};
  }

  Expr pairwise_different(const std::vector<Expr>& values) {
    Expr all{.type = Type::condition, .constant = 1};
    for (std::size_t j = 1; j < values.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        all = logical(Op::logical_and, all, arithmetic(Op::not_equal, values[i], values[j]));
      }
    }
    return all;
  }

  Parser& parser_;
  Scanner& scanner_;
  Scopes& scopes_;
  int nesting_ = 0;
  /// Set while reading an aggregate's arguments: the scope that names are looked up in, and the
  /// lists that stood for each of their elements.
  std::optional<Scopes::ScopeId> aggregate_scope_;
  std::vector<SymbolId> per_element_;
  /// Set while reading what a `count` goes over, where a string stands for each character.
  bool in_counted_ = false;
};

}  // namespace

Expr with_digits(Expr number, int digits) {
  if (number.digits == digits) return number;
  Expr factor{.digits = digits - number.digits, .constant = power_of_ten(digits - number.digits)};
  return Expr::binary(Op::multiply, std::move(number), std::move(factor));
}

Expr parse_number(Parser& parser) {
  ExpressionParser expressions(parser);
  return expressions.expect(Type::number, expressions.sum());
}

Expr parse_whole_number(Parser& parser) {
  ExpressionParser expressions(parser);
  return expressions.expect_whole(expressions.sum());
}

Expr parse_value(Parser& parser) { return ExpressionParser(parser).sum(); }

Expr parse_condition(Parser& parser) {
  ExpressionParser expressions(parser);
  return expressions.expect(Type::condition, expressions.disjunction());
}

}  // namespace lockstep::gen
