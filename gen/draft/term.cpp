#include "gen/draft/term.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"

namespace lockstep::drafting {
namespace {

using Op = Term::Op;

Number calculate(Op op, Number left, Number right) {
  switch (op) {
    case Op::add: return left + right;
    case Op::subtract: return left - right;
    case Op::multiply: return left * right;
    case Op::divide: return std::trunc(left / right);
    default: return std::pow(left, right);
  }
}

/// Each rule takes as much as makes sense: in "n - the number of days", only the n.
class TermParser {
 public:
  TermParser(const Sentence& sentence, int& at) : sentence_(sentence), at_(at) {}

  std::optional<Term> sum() {
    std::optional<Term> left = product();
    while (left && next().is("+|-")) {
      const Op op = next().is("+") ? Op::add : Op::subtract;
      const std::optional<Term> right = after(1, &TermParser::product);
      if (!right) break;
      left = Term::binary(op, *left, *right);
    }
    return left;
  }

 private:
  const Token& next(int ahead = 0) const { return sentence_[at_ + ahead]; }

  /// What `rule` finds past `skipped` tokens. If that is nothing, none is taken.
  std::optional<Term> after(int skipped, std::optional<Term> (TermParser::*rule)()) {
    if (++calls_ > 200) return std::nullopt;
    const int start = std::exchange(at_, at_ + skipped);
    std::optional<Term> term = (this->*rule)();
    if (!term) at_ = start;
    return term;
  }

  std::optional<Term> product() {
    std::optional<Term> left = power();
    while (left) {
      const bool is_cross = next().text == "x" && next(-1).is_number() && next(1).is_number();
      const bool is_joined =
          !next().is_spaced || (next().formula > 0 && next().formula == next(-1).formula);
      const bool is_explicit = next().is("*|/") || is_cross;
      if (!is_explicit && !(is_joined && (next().is_name() || next().is("(")))) break;
      const Op op = next().is("/") ? Op::divide : Op::multiply;
      const std::optional<Term> right = after(is_explicit, &TermParser::power);
      if (!right) break;
      left = Term::binary(op, *left, *right);
    }
    return left;
  }

  std::optional<Term> power() {
    std::optional<Term> base = after(0, &TermParser::atom);
    if (!base || !next().is("^")) return base;
    const std::optional<Term> exponent = after(1, &TermParser::atom);
    return exponent ? Term::binary(Op::power, *base, *exponent) : base;
  }

  /// Terms between commas, after the opening bracket and up to `closing`.
  std::vector<Term> enclosed(std::string_view closing) {
    std::vector<Term> terms;
    do {
      const std::optional<Term> term = after(1, &TermParser::sum);
      if (!term) return {};
      terms.push_back(*term);
    } while (next().is(","));
    if (next().key != closing) return {};
    ++at_;
    return terms;
  }

  std::optional<Term> atom() {
    const Token& token = next();
    if (token.is_number()) {
      const Number unit = next(1).is("million") ? 1e6 : next(1).is("billion") ? 1e9 : 1;
      at_ += unit > 1 ? 2 : 1;
      return Term::number(token.value * unit);
    }
    if (token.is_name()) {
      ++at_;
      return Term::of(token);
    }
    if (token.is("-|Σ")) {
      const auto operand = after(1, token.is("-") ? &TermParser::power : &TermParser::product);
      if (!operand) return std::nullopt;
      return token.is("-") ? operand->negated() : Term::call("sum", {*operand});
    }
    return bracketed();
  }

  std::optional<Term> bracketed() {
    const Token& token = next();
    if (token.is("min|max|abs|len|length") && next(1).is("(|{")) {
      ++at_;
      const std::vector<Term> operands = enclosed(next().is("(") ? ")" : "}");
      if (operands.empty()) return std::nullopt;
      return Term::call(token.is("min|max") ? token.key : "abs", operands);
    }
    const bool is_bar = token.key == "|";
    if (!is_bar && !token.is("(|{")) return std::nullopt;
    const std::vector<Term> inside = enclosed(is_bar ? "|" : token.is("(") ? ")" : "}");
    if (inside.empty()) return std::nullopt;
    if (is_bar || inside.size() > 1) return Term::call(is_bar ? "abs" : "tuple", inside);
    return inside[0];
  }

  const Sentence& sentence_;
  int& at_;
  int calls_ = 0;
};

int precedence(const Term& term) {
  if (term.op == Op::add || term.op == Op::subtract) return 1;
  return term.op == Op::multiply || term.op == Op::divide ? 2 : 3;
}

}  // namespace

Term Term::binary(Op op, Term left, Term right) {
  if (left.is_number() && right.is_number()) {
    // 10^100000 stays a power.
    const Number value = calculate(op, left.value, right.value);
    if (op != Op::power || std::isfinite(value)) return number(value);
  }
  if (op == Op::power && right == number(2)) return binary(Op::multiply, left, left);
  if ((op == Op::add || op == Op::subtract) && right.is_number()) {
    Number amount = calculate(op, 0, right.value);
    if (precedence(left) == 1 && left.operands[1].is_number()) {
      amount += calculate(left.op, 0, left.operands[1].value);
      left = Term(left.operands[0]);
    }
    if (amount == 0) return left;
    op = amount > 0 ? Op::add : Op::subtract;
    right = number(std::abs(amount));
  }
  return {.op = op, .operands = {std::move(left), std::move(right)}};
}

std::vector<Term> Term::names() const {
  if (is_name()) return {*this};
  std::vector<Term> all;
  for (const Term& operand : operands) std::ranges::move(operand.names(), std::back_inserter(all));
  return all;
}

bool Term::mentions(std::string_view variable) const {
  return std::ranges::count(names(), variable, &Term::name) > 0;
}

std::optional<Term> parse_term(const Sentence& sentence, int& at) {
  return TermParser(sentence, at).sum();
}

std::optional<Term> parse_amount(const Sentence& sentence, int& at) {
  if (sentence[at].is_word() && sentence[at].small_number())
    return Term::number(*sentence[at++].small_number());
  return parse_term(sentence, at);
}

std::optional<Term> parse_term(std::string_view text) {
  if (!is_plain_ascii(text)) return std::nullopt;
  Sentence sentence{.tokens = tokenize(std::u32string(text.begin(), text.end()))};
  for (Token& token : sentence.tokens) {
    if (token.is_word()) token.kind = Token::Kind::name;
  }
  int at = 0;
  const std::optional<Term> term = parse_term(sentence, at);
  return at == sentence.size() ? term : std::nullopt;
}

std::optional<Number> evaluate(const Term& term, const Values& values) {
  if (term.is_number()) return term.value;
  if (term.is_name()) {
    const auto found = values.find(term.name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }
  if (term.op == Op::call) return std::nullopt;
  const std::optional<Number> left = evaluate(term.operands[0], values);
  const std::optional<Number> right = evaluate(term.operands[1], values);
  return left && right ? std::optional(calculate(term.op, *left, *right)) : std::nullopt;
}

std::optional<Number> magnitude_of(const Term& term) {
  if (term.is_number()) return std::log10(std::max<Number>(term.value, 1));
  if (term.is_name() || term.op == Op::call || !term.names().empty()) return std::nullopt;
  const Number left = magnitude_of(term.operands[0]).value_or(0);
  return term.op == Op::power ? left * term.operands[1].value
                              : std::max(left, magnitude_of(term.operands[1]).value_or(0));
}

bool is_beyond_64_bits(const Term& term) {
  return term.is_number() ? term.value > 0x1p63L : magnitude_of(term) > 19;
}

std::string to_text(const Term& term, std::string_view round) {
  if (term.is_number()) return to_text(term.value);
  if (term.is_name()) return term.name == round_name ? std::string(round) : term.name;
  std::vector<std::string> parts;
  for (const Term& operand : term.operands) parts.push_back(to_text(operand, round));
  if (term.is_call("[]")) return fmt::format("{}[{}]", parts[0], parts[1]);
  if (term.op == Op::call) return fmt::format("{}({})", term.name, fmt::join(parts, ", "));
  if (precedence(term.operands[0]) < precedence(term)) parts[0] = '(' + parts[0] + ')';
  if (precedence(term.operands[1]) <= precedence(term)) parts[1] = '(' + parts[1] + ')';
  if (term.op == Op::subtract && parts[0] == "0") return '-' + parts[1];
  const char sign = "+-*/^"[static_cast<int>(term.op) - static_cast<int>(Op::add)];
  return fmt::format("{} {} {}", parts[0], sign, parts[1]);
}

std::string to_text(Number value) {
  if (!(std::abs(value) < 1e30L)) return value < 0 ? "-1e30" : "1e30";
  const bool is_whole = value == std::trunc(value);
  const std::string text =
      is_whole ? fmt::format("{}", static_cast<Wide>(value)) : fmt::format("{:.12f}", value);
  const std::string lead = text.substr(0, text.find_last_not_of('0') + 1);
  if (!is_whole) return lead.ends_with('.') ? lead + '0' : lead;
  const std::size_t zeros = text.size() - lead.size();
  return zeros >= 4 ? fmt::format("{}e{}", lead, zeros) : text;
}

}  // namespace lockstep::drafting
