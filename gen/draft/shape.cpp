#include "gen/draft/shape.hpp"

#include <algorithm>

namespace lockstep::drafting {
namespace {

/// What `i` in a bound or a length stands for: the round of the field's own list, or of its loop.
std::optional<Term> round_at(const Shape& shape, Place place) {
  const bool exists =
      place.step < std::ssize(shape) && place.field < std::ssize(shape[place.step].fields);
  if (exists && field_at(shape, place).is_list)
    return Term::named(round_name).plus(field_at(shape, place).first_index);
  const std::optional<int> loop = innermost_loop(shape, place.step);
  if (!loop) return std::nullopt;
  return Term::named(round_name).plus(shape[*loop].first_index);
}

std::optional<Term> bound_variable(const Term& variable, const Shape& shape, Place place) {
  if (const Places meant = meant_by(variable, shape, visible_from(shape, place)); !meant.empty()) {
    const Field& field = field_at(shape, meant.back());
    if (field.is_text()) return std::nullopt;
    if (!field.is_list) return Term::named(field.name);
    if (variable.index != "i" || !round_at(shape, place)) return std::nullopt;
    return Term::call("[]", {Term::named(field.name), Term::named(round_name)});
  }
  if (!meant_by(variable, shape, all_places(shape)).empty()) return std::nullopt;
  if (variable.name == "i") return round_at(shape, place);
  if (variable.name.size() != 2) return std::nullopt;
  // "HW" is a product.
  return bound_at(Term::binary(Term::Op::multiply, Term::named(variable.name.substr(0, 1)),
                               Term::named(variable.name.substr(1))),
                  shape, place);
}

}  // namespace

Places all_places(const Shape& shape) {
  Places places;
  for (int step = 0; step < std::ssize(shape); ++step) {
    for (int field = 0; field < std::ssize(shape[step].fields); ++field)
      places.push_back({step, field});
  }
  return places;
}

Places places_where(const Shape& shape, const Suits& suits) {
  Places places = all_places(shape);
  std::erase_if(places, [&](Place place) { return !suits(field_at(shape, place)); });
  return places;
}

Places visible_from(const Shape& shape, Place place) {
  Places places;
  std::vector<std::size_t> starts;
  for (int step = 0; step <= place.step && step < std::ssize(shape); ++step) {
    if (shape[step].opens()) starts.push_back(places.size());
    if (shape[step].closes()) {
      places.resize(starts.back());
      starts.pop_back();
    }
    if (shape[step].is_option() && step != place.step) continue;
    for (int field = 0; field < std::ssize(shape[step].fields); ++field) {
      if (Place{step, field} < place) places.push_back({step, field});
    }
  }
  return places;
}

std::vector<int> loops_around(const Shape& shape, int step) {
  std::vector<int> loops;
  for (int each = 0; each < step; ++each) {
    if (shape[each].opens()) loops.push_back(each);
    if (shape[each].closes()) loops.pop_back();
  }
  return loops;
}

std::optional<int> innermost_loop(const Shape& shape, int step) {
  const std::vector<int> loops = loops_around(shape, step);
  return loops.empty() ? std::nullopt : std::optional(loops.back());
}

int end_of_loop(const Shape& shape, int open) {
  int step = open;
  for (int depth = 0; step < std::ssize(shape); ++step) {
    depth += shape[step].opens() - shape[step].closes();
    if (depth == 0) break;
  }
  return step;
}

Places meant_by(const Term& variable, const Shape& shape, const Places& places) {
  const auto select = [&](const auto& matches) {
    Places found;
    std::ranges::copy_if(places, std::back_inserter(found),
                         [&](Place place) { return matches(field_at(shape, place)); });
    return found;
  };
  const auto parts = split(variable.index, ',');
  Places found = select([&](const Field& field) {
    return field.letter + field.index == variable.name + variable.index ||
           (field.letter == variable.name && std::ranges::count(parts, field.index) > 0);
  });
  if (found.empty()) {
    // x_i means all of x_1 and x_2, but x_2 does not mean x_1.
    const bool is_general = variable.index.empty() || variable.index.find_first_of("ijk") == 0;
    found = select([&](const Field& field) {
      return field.letter == variable.name && (is_general || field.index.empty());
    });
  }
  return found;
}

std::optional<Term> bound_at(const Term& term, const Shape& shape, Place place) {
  if (term.is_number()) return term;
  if (term.is_name()) return bound_variable(term, shape, place);
  if (term.op == Term::Op::power || term.is_call("sum")) return std::nullopt;
  if (term.is_call("abs") && term.operands[0].is_name()) {
    const Places meant = meant_by(term.operands[0], shape, visible_from(shape, place));
    if (!meant.empty() && field_at(shape, meant.back()).is_text())
      return Term::call("len", {Term::named(field_at(shape, meant.back()).name)});
  }
  std::vector<Term> operands;
  for (const Term& operand : term.operands) {
    const std::optional<Term> bound = bound_at(operand, shape, place);
    if (!bound) return std::nullopt;
    operands.push_back(*bound);
  }
  if (term.op == Term::Op::call) return Term::call(term.name, operands);
  return Term::binary(term.op, operands[0], operands[1]);
}

}  // namespace lockstep::drafting
