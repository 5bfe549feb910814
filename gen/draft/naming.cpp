#include <algorithm>

#include "gen/draft/shape.hpp"

namespace lockstep::drafting {
namespace {

void rename_in(Term& term, const std::string& from, const std::string& to) {
  if (term.is_name() && term.name == from) term.name = to;
  for (Term& operand : term.operands) rename_in(operand, from, to);
}

/// The expressions that can see the field.
std::vector<Term*> terms_after(Shape& shape, Place place) {
  std::vector<Term*> terms;
  const int end = shape[place.step].is_option() ? place.step + 1 : static_cast<int>(shape.size());
  for (int step = place.step; step < end; ++step) {
    if (shape[step].count) terms.push_back(&*shape[step].count);
    for (Field& field : shape[step].fields) {
      if (field.length) terms.push_back(&*field.length);
      if (field.characters) terms.push_back(&*field.characters);
    }
  }
  return terms;
}

std::string_view usual_names(Shape& shape, Place place) {
  const Field& field = field_at(shape, place);
  if (field.is_text()) return "s t w";
  if (field.is_list) return "a b c d";
  if (place.step == 0 && shape.size() > 4 && shape[1].count == Term::named(field.name) &&
      end_of_loop(shape, 1) > 3)
    return "t";
  const bool counts = std::ranges::any_of(
      terms_after(shape, place), [&](const Term* term) { return term->mentions(field.name); });
  return counts || place.step == 0 ? "n m k q" : "x y z w u v p q r";
}

}  // namespace

void name_anonymous_fields(Shape& shape) {
  for (const Place place : all_places(shape)) {
    Field& field = shape[place.step].fields[place.field];
    if (!field.letter.empty()) continue;
    const auto is_free = [&](std::string_view name) {
      return std::ranges::none_of(all_places(shape), [&](Place other) {
        const bool is_rival = shape[place.step].is_option() && shape[other.step].is_option() &&
                              other.step != place.step;
        return !is_rival && lower_case(field_at(shape, other).name) == name;
      });
    };
    const auto names = split(usual_names(shape, place), ' ');
    if (const auto name = std::ranges::find_if(names, is_free); name != names.end()) {
      for (Term* term : terms_after(shape, place)) rename_in(*term, field.name, std::string(*name));
      field.name = *name;
    }
    field.letter = field.name;
  }
}

}  // namespace lockstep::drafting
