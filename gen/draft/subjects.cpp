// Which fields do the words of a sentence mean?
#include <algorithm>

#include "gen/draft/clauses.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

/// Whether the name at `at` only counts or bounds something else.
bool is_incidental(const Sentence& sentence, int at) {
  const bool counts = sentence[at + 1].is_plural() && sentence[at - 1].is("are|contain*|with|has");
  return counts ||
         sentence[at + 1].is("line*|integers|numbers|characters|strings|distinct|space|-") ||
         sentence[at - 1].is("length|size|to|most|than|exceed*") ||
         sentence.says(at - 2, "sum of") > 0 ||
         (sentence[at - 1].is("and") && sentence[at - 3].is("between"));
}

Places strings_so_far(const Topic& topic, const Suits& suits) {
  return places_where(topic.shape, [&](const Field& field) {
    const bool is_told = field.offset <= topic.sentence.tokens.back().end ||
                         topic.sentence.section == Section::constraints;
    return is_told && field.is_text() && suits(field);
  });
}

/// The last "x, y and z" before `at`. Names in brackets count only if they are a tuple.
Places nearest_run(const Topic& topic, int at, const Suits& suits) {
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
      here = topic.fields_named(Term::of(token));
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

Places latest_line(const Topic& topic, int at, const Suits& suits) {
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

std::vector<std::string> Topic::tags(int at) const {
  std::vector<std::string> all;
  for (const Step& step : shape) {
    if (step.is_option()) all.push_back(step.tag);
  }
  std::vector<std::string> named;
  for (; at < sentence.size(); ++at) {
    const Token& token = sentence[at];
    const Token& before = sentence[at - 1];
    const bool is_marked = before.is("type|types|query|operation|\"") || token.is_literal() ||
                           (before.is("=") && sentence.has("if|when|for|with|such")) ||
                           (!named.empty() && before.is("and|or")) ||
                           (token.is_word() && sentence[at + 1].is(query_words));
    if (is_marked && std::ranges::count(all, token.text) > 0) named.push_back(token.text);
    const int rank = token.ordinal().value_or(0);
    if (rank > 0 && rank <= std::ssize(all) &&
        sentence.has("type*|kind*|format*|form", at + 1, at + 4))
      named.push_back(all[rank - 1]);
  }
  return named;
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
  } else if (const std::vector<std::string> named = tags(); !named.empty()) {
    std::erase_if(places, [&](Place place) {
      return shape[place.step].is_option() && std::ranges::count(named, shape[place.step].tag) == 0;
    });
  }
  return places;
}

bool Topic::names_field(int at) const {
  return std::any_of(
      sentence.tokens.begin(), sentence.tokens.begin() + at, [&](const Token& token) {
        return token.is_name() && !meant_by(Term::of(token), shape, all_places(shape)).empty();
      });
}

bool Topic::is_about_derived() const {
  const int start = clause_around(sentence, cursor).from;
  const std::optional<int> verb =
      sentence.find("is|are|be|does|do", std::max(start, cursor - 3), cursor);
  if (verb && sentence[*verb - 2].is("+|-|*|/|⊕") && sentence[*verb - 3].is_name()) return true;
  for (int at = start; at < cursor && !sentence[at].is_name() && !sentence[at].is("line*"); ++at) {
    if (sentence[at].is("sum|sums|product*|total|difference*|xor|gcd|average*|ratio|ratios") ||
        sentence.says(at, "distance* between|pairwise distances") > 0)
      return true;
  }
  return false;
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
    const bool is_listed = found.empty()
                               ? next <= at + 4 && !token.is(",|(|of")
                               : token.is_name() || token.is(",|and|…|(|≤|<") || token.is_number();
    if (!is_listed) break;
    for (const Place place : all_places(shape)) {
      const Field& field = (*this)[place];
      const bool is_named = token.is_name() && !sentence[next - 1].is_relation() &&
                            std::ranges::count(fields_named(Term::of(token)), place) > 0;
      if ((field.offset == token.offset || is_named) && std::ranges::count(found, place) == 0)
        found.push_back(place);
    }
  }
  return found;
}

bool Topic::is_about_string(Place place) const {
  const auto names_it = [&](const Token& token) {
    return token.is_name() && token.text == (*this)[place].letter;
  };
  return std::ranges::any_of(sentence.tokens, names_it) ||
         std::ranges::count(subjects_before(sentence.size() - 1, &Field::is_text), place) > 0;
}

}  // namespace lockstep::drafting
