#include "gen/draft/topic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lockstep::drafting {
namespace {

/// Past the last field of a step.
Place end_of(int step) { return {step, std::numeric_limits<int>::max()}; }

/// What bounds a sum or a product of sizes bounds each of them.
void imply_upper_bounds(const Topic& topic, const Term& whole, const Term& bound) {
  if (whole.op == Term::Op::add || whole.op == Term::Op::multiply || whole.is_call("abs")) {
    for (const Term& operand : whole.operands) imply_upper_bounds(topic, operand, bound);
  }
  if (!whole.is_name()) return;
  if (whole.name.size() == 2 && topic.fields_named(whole).empty()) {
    for (const char letter : whole.name) imply_upper_bounds(topic, Term::named({letter}), bound);
  }
  for (const Place place : topic.fields_named(whole))
    topic.add_bound(place, Claim::Kind::upper, bound, false, Claim::Footing::implied);
}

/// As `bound_at`, but a whole string has a value too.
std::optional<Term> comparable(const Term& term, const Shape& shape, Place place) {
  const Places meant =
      term.is_name() ? meant_by(term, shape, visible_from(shape, place)) : Places();
  if (meant.empty() || field_at(shape, meant.back()).is_list) return bound_at(term, shape, place);
  return Term::named(field_at(shape, meant.back()).name);
}

}  // namespace

void Topic::add(Claim claim) const {
  claim.source = &sentence;
  claim.at = cursor;
  if (sentence.section == Section::story) claim.footing = Claim::Footing::implied;
  claims.push_back(std::move(claim));
}

bool Topic::add_bound(Place place, Claim::Kind side, const Term& bound, bool is_strict,
                      Claim::Footing footing) const {
  const std::optional<Term> term = bound_at(bound, shape, place);
  if (!term) return false;
  add({.kind = side, .place = place, .term = *term, .is_strict = is_strict, .footing = footing});
  return true;
}

bool Topic::add_bound(const Term& subject, Claim::Kind side, const Term& bound, bool is_strict,
                      Claim::Footing footing) const {
  const bool is_upper = side == Claim::Kind::upper;
  const std::string relation = std::string(is_upper ? "<" : ">") + (is_strict ? "" : "=");
  if (subject.is_call("sum")) return add_sum(subject.operands[0], relation, bound);
  const bool has_bars = subject.is_call("abs");
  const Term& variable = has_bars ? subject.operands[0] : subject;
  const Places places = variable.is_name() ? fields_named(variable) : Places();
  // The i of "1 ≤ i ≤ n" is no bound on n.
  if (variable.index.empty() && bound.mentions("i") && fields_named(Term::named("i")).empty())
    return false;
  if (places.empty()) {
    if (subject.is_number() || subject == Term::named("i")) return false;
    if (is_upper) imply_upper_bounds(*this, subject, bound);
    return add_condition(subject, relation, bound);
  }
  bool is_used = false;
  for (const Place place : meant_by(variable, shape, all_places(shape))) {
    // A namesake that has no bounds of its own borrows these.
    if (std::ranges::count(places, place) == 0 && !has_bars && !(*this)[place].is_text() &&
        !is_beyond_64_bits(bound))
      add_bound(place, side, bound, is_strict, Claim::Footing::implied);
  }
  for (const Place place : places) {
    const Field& field = (*this)[place];
    if (!has_bars && add_digits(place, side, bound, is_strict)) {
      is_used = true;
    } else if (field.is_text() && !has_bars) {
      // A row of digits.
      is_used |= bound.is_number();
    } else if (field.is_text() || !has_bars) {
      is_used |= add_bound(place, side, bound, is_strict, footing);
    } else if (is_upper) {
      is_used |= add_bound(place, side, bound, is_strict, footing);
      add_bound(place, Claim::Kind::lower, bound.negated(), is_strict, footing);
    } else if (bound != Term::number(0)) {
      is_used |= add_condition(subject, relation, bound);
    }
  }
  return is_used;
}

bool Topic::add_digits(Place place, Claim::Kind side, const Term& bound, bool is_strict) const {
  const Field::Type type = (*this)[place].type;
  const bool is_upper = side == Claim::Kind::upper;
  const bool is_long = is_upper && type != Field::Type::real && is_beyond_64_bits(bound);
  if (is_long) add({.kind = Claim::Kind::long_number, .place = place});
  const std::optional<Number> magnitude = magnitude_of(bound.plus(is_upper != is_strict));
  if (type != Field::Type::digits || !magnitude) return is_long;
  // Every number of such a length is within the bound.
  const Number length =
      is_upper ? std::floor(*magnitude + 1e-9L) : std::ceil(*magnitude - 1e-9L) + 1;
  return add_bound(place, side, Term::number(length), false, Claim::Footing::stated);
}

bool Topic::add_condition(const Term& left, std::string_view relation, const Term& right) const {
  Places last;
  for (const Term& variable : Term::call("", {left, right}).names()) {
    const Places places = variable.name.size() == 2 && fields_named(variable).empty()
                              ? fields_named(Term::named(variable.name.substr(1)))
                              : fields_named(variable);
    if (!places.empty() && (last.empty() || places.back() > last.back())) last = places;
  }
  bool is_used = false;
  for (const Place place : last) {
    const Place end = end_of(place.step);
    const std::optional<Term> one = comparable(left, shape, end);
    const std::optional<Term> other = comparable(right, shape, end);
    if (!one || !other || one == other || (*this)[place].is_list) continue;
    std::string text = fmt::format("{} {} {}", to_text(*one), relation, to_text(*other));
    if (one->is_call("tuple") != other->is_call("tuple")) continue;
    if (one->is_call("tuple")) {
      if (relation != "!=" || one->operands.size() != other->operands.size()) continue;
      std::vector<std::string> parts;
      for (std::size_t each = 0; each < one->operands.size(); ++each)
        parts.push_back(to_text(one->operands[each]) + " != " + to_text(other->operands[each]));
      text = fmt::format("({})", fmt::join(parts, " or "));
    }
    add({.kind = Claim::Kind::where, .place = {place.step, 0}, .text = text});
    is_used = true;
  }
  return is_used;
}

void Topic::add_exclusion(Place place, const Term& value) const {
  const Field& field = (*this)[place];
  add({.kind = field.is_list ? Claim::Kind::require : Claim::Kind::where,
       .place = {place.step, 0},
       .text = field.is_list ? fmt::format("count({}, {}) == 0", field.name, to_text(value))
                             : fmt::format("{} != {}", field.name, to_text(value))});
}

bool Topic::add_sum(const Term& summand, std::string_view relation, const Term& bound) const {
  const std::vector<Term> names = summand.names();
  if (names.empty()) return false;
  Places places = fields_named(names.back());
  if (places.empty()) places = fields_named(Term::named(names.back().name.substr(0, 1)));
  if (places.empty()) return false;
  const Place place = places.back();
  const Field& field = (*this)[place];
  const std::vector<int> loops = loops_around(shape, place.step);
  const bool is_overall =
      sentence.has(test_words) && !sentence.has("each test|one test|single test");
  int step = place.step;
  if (!loops.empty() && (is_overall || !field.is_list))
    step = end_of_loop(shape, is_overall ? loops.front() : loops.back());
  std::optional<Term> term = bound_at(summand, shape, end_of(place.step));
  if (field.is_list && summand.is_name()) term = Term::named(field.name);
  if (field.is_text()) term = Term::call("len", {Term::named(field.name)});
  const std::optional<Term> limit = bound_at(bound, shape, end_of(step));
  if (!term || !limit || (loops.empty() && !field.is_list)) return false;
  if (relation[0] != '>') imply_upper_bounds(*this, summand, bound);
  add({.kind = Claim::Kind::require,
       .place = {step, 0},
       .text = fmt::format("sum({}) {} {}", to_text(*term), relation, to_text(*limit))});
  return true;
}

void Topic::add_distinct(const Places& places) const {
  std::vector<std::string> names;
  for (const Place place : places) {
    const Field& field = (*this)[place];
    if (field.is_list) add({.kind = Claim::Kind::property, .place = place, .text = "distinct"});
    if (!field.is_list) names.push_back(field.name);
  }
  if (names.empty()) return;
  const std::optional<int> loop = innermost_loop(shape, places[0].step);
  if (!loop) return;
  add({.kind = Claim::Kind::require,
       .place = {end_of_loop(shape, *loop), 0},
       .text = fmt::format("distinct({})", fmt::join(names, ", "))});
}

}  // namespace lockstep::drafting
