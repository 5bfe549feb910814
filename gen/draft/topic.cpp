#include <fmt/format.h>

#include <algorithm>

#include "gen/draft/claim.hpp"

namespace lockstep::drafting {
namespace {

/// The tag that a sentence is confined to: "in a query of the second type", "if t = 2".
std::optional<std::string> tag_in(const Sentence& sentence, const Shape& shape) {
  std::vector<std::string> tags;
  for (const Step& step : shape) {
    if (step.is_option()) tags.push_back(step.tag);
  }
  std::vector<std::string> named;
  for (int at = 0; at < sentence.size(); ++at) {
    const Token& token = sentence[at];
    const bool is_marked = sentence[at - 1].is("type|types|query|operation|\"") ||
                           (sentence[at - 1].is("=") && sentence.has("if|when|for")) ||
                           (!named.empty() && sentence[at - 1].is("and|or")) || token.is_literal();
    if (is_marked && std::ranges::count(tags, token.text) > 0) named.push_back(token.text);
    const int rank = token.ordinal().value_or(0);
    if (rank > 0 && rank <= std::ssize(tags) &&
        sentence.has("type*|kind*|format*|form", at + 1, at + 4))
      named.push_back(tags[rank - 1]);
  }
  if (named.empty()) return std::nullopt;
  return fmt::format(" {} ", fmt::join(named, " "));
}

Term variable_of(const Token& token) {
  return {.op = Term::Op::name, .name = token.text, .index = token.index};
}

/// Whether the name at `at` only counts or bounds something else.
bool is_incidental(const Sentence& sentence, int at) {
  const bool counts = sentence[at + 1].is_plural() && sentence[at - 1].is("are|contain*|with|has");
  return counts ||
         sentence[at + 1].is("line*|integers|numbers|characters|strings|distinct|space|-") ||
         sentence[at - 1].is("length|size|to|most|than|exceed*") ||
         (sentence[at - 1].is("and") && sentence[at - 3].is("between"));
}

/// Past the last field of a step.
Place end_of(int step) { return {step, std::numeric_limits<int>::max()}; }

/// What bounds a sum or a product of sizes bounds each of them.
void imply_upper_bounds(const Topic& topic, const Term& whole, const Term& bound) {
  if (!bound.is_number()) return;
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

Places strings_so_far(const Topic& topic, const Topic::Suits& suits) {
  Places places = all_places(topic.shape);
  std::erase_if(places, [&](Place place) {
    const bool is_told = topic[place].offset <= topic.sentence.tokens.back().end ||
                         topic.sentence.section == Section::constraints;
    return !is_told || !topic[place].is_text() || !suits(topic[place]);
  });
  return places;
}

/// The last "x, y and z" before `at`. Names in brackets count only if they are a tuple.
Places nearest_run(const Topic& topic, int at, const Topic::Suits& suits) {
  const Sentence& sentence = topic.sentence;
  Places found;
  bool is_tuple = false;
  for (int back = at - 1, depth = 0; back >= 0; --back) {
    const Token& token = sentence[back];
    depth = std::max(0, depth + token.is(")") - token.is("("));
    const bool is_listed = token.is_name() || token.is(",|and|…|(|)") || depth > 0;
    if (!found.empty() && !is_listed) break;
    if (found.empty()) is_tuple = depth > 0 && sentence[back - 1].is(",");
    const bool counts = depth == 0 || found.empty() || is_tuple;
    Places here;
    if (token.is_name() && !is_incidental(sentence, back) && counts)
      here = topic.fields_named(variable_of(token));
    for (const Place place : all_places(topic.shape)) {
      if (topic[place].offset == token.offset && token.offset > 0) here.push_back(place);
    }
    std::ranges::copy_if(here, std::back_inserter(found), [&](Place place) {
      return suits(topic[place]) && std::ranges::count(found, place) == 0;
    });
  }
  std::ranges::sort(found);
  return found;
}

Places latest_line(const Topic& topic, int at, const Topic::Suits& suits) {
  Places found;
  for (const Place place : all_places(topic.shape)) {
    const Field& field = topic[place];
    if (!suits(field) || (field.offset > topic.sentence[at].offset && !found.empty())) continue;
    if (!found.empty() && found.back().step != place.step) found.clear();
    found.push_back(place);
  }
  return found;
}

}  // namespace

void Topic::add(Claim claim) const {
  claim.source = &sentence;
  if (sentence.section == Section::story) claim.footing = Claim::Footing::implied;
  claims.push_back(std::move(claim));
}

Places Topic::fields_named(const Term& variable) const {
  Places places = meant_by(variable, shape, all_places(shape));
  if (places.empty() && sentence.specifies()) {
    Term other_case = variable;
    other_case.name[0] ^= 'a' ^ 'A';
    if (variable.name.size() == 1 && variable.name != "i")
      places = meant_by(other_case, shape, all_places(shape));
  }
  const std::size_t start = sentence[0].offset;
  const std::size_t end = sentence.tokens.back().end;
  const auto is_here = [&](Place place) {
    return (*this)[place].offset >= start && (*this)[place].offset < end;
  };
  if (std::ranges::any_of(places, is_here)) {
    std::erase_if(places, std::not_fn(is_here));
    const auto is_passed = [&](Place place) { return (*this)[place].offset <= offset; };
    const auto latest = std::find_if(places.rbegin(), places.rend(), is_passed);
    const int step = latest == places.rend() ? places[0].step : latest->step;
    if (offset != std::string::npos && shape[step].is_option())
      std::erase_if(places, [&](Place place) { return place.step != step; });
  } else if (const std::optional<std::string> tags = tag_in(sentence, shape)) {
    std::erase_if(places, [&](Place place) {
      return shape[place.step].is_option() &&
             tags->find(' ' + shape[place.step].tag + ' ') == std::string::npos;
    });
  }
  return places;
}

bool Topic::names_field(int at) const {
  return std::any_of(
      sentence.tokens.begin(), sentence.tokens.begin() + at, [&](const Token& token) {
        return token.is_name() && !meant_by(variable_of(token), shape, all_places(shape)).empty();
      });
}

Places Topic::subjects_before(int at, const Suits& suits) const {
  Places found;
  if (sentence.has("both|all strings|the strings|the two strings|each string", 0, at) &&
      !names_field(at))
    found = strings_so_far(*this, suits);
  if (found.empty()) found = nearest_run(*this, at, suits);
  if (found.empty() && sentence.specifies()) found = latest_line(*this, at, suits);
  return found;
}

Places Topic::subjects_after(int at) const {
  Places found;
  for (int next = at + 1; next < sentence.size(); ++next) {
    const Token& token = sentence[next];
    if (token.is("(") && !found.empty()) next = sentence.closing(next);
    const bool goes_on = found.empty()
                             ? next <= at + 4 && !token.is(",|(|of")
                             : token.is_name() || token.is(",|and|…|(|≤|<") || token.is_number();
    if (!goes_on) break;
    for (const Place place : all_places(shape)) {
      const Field& field = (*this)[place];
      const bool is_named = token.is_name() && !sentence[next - 1].is_relation() &&
                            std::ranges::count(fields_named(variable_of(token)), place) > 0;
      if ((field.offset == token.offset || is_named) && std::ranges::count(found, place) == 0)
        found.push_back(place);
    }
  }
  return found;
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
    if (std::ranges::count(places, place) == 0 && !has_bars && !(*this)[place].is_text())
      add_bound(place, side, bound, is_strict, Claim::Footing::implied);
  }
  for (const Place place : places) {
    const Field& field = (*this)[place];
    if (field.is_text() && !has_bars) {
      // A number too long for 64 bits, or a row of digits.
      if (bound.is_number() && is_upper)
        add({.kind = Claim::Kind::option, .place = place, .term = bound, .text = "digits"});
      is_used |= bound.is_number();
    } else if (field.is_text() || !has_bars) {
      is_used |= add_bound(place, side, bound, is_strict, footing);
    } else if (is_upper) {
      const Term negated = Term::binary(Term::Op::subtract, Term::number(0), bound);
      is_used |= add_bound(place, side, bound, is_strict, footing);
      add_bound(place, Claim::Kind::lower, negated, is_strict, footing);
    } else if (bound != Term::number(0)) {
      is_used |= add_condition(subject, relation, bound);
    }
  }
  return is_used;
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
    const std::optional<Term> one = bound_at(left, shape, end);
    const std::optional<Term> other = bound_at(right, shape, end);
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
  if (relation[0] == '<') imply_upper_bounds(*this, summand, bound);
  add({.kind = Claim::Kind::require,
       .place = {step, 0},
       .text = fmt::format("sum({}) {} {}", to_text(*term), relation, to_text(*limit))});
  return true;
}

void Topic::add_distinct(const Places& places) const {
  std::vector<std::string> names;
  for (const Place place : places) {
    const Field& field = (*this)[place];
    if (field.is_list) add({.kind = Claim::Kind::option, .place = place, .text = "distinct"});
    if (!field.is_list) names.push_back(field.name);
  }
  if (names.empty()) return;
  const std::vector<int> loops = loops_around(shape, places[0].step);
  if (loops.empty()) return;
  add({.kind = Claim::Kind::require,
       .place = {end_of_loop(shape, loops.back()), 0},
       .text = fmt::format("distinct({})", fmt::join(names, ", "))});
}

}  // namespace lockstep::drafting
