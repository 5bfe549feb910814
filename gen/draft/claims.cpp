#include <algorithm>

#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

/// With this many values in the samples, a pattern is no accident.
constexpr std::size_t enough_values = 4;

bool has_claim(const Claims& claims, Place place, std::initializer_list<Claim::Kind> kinds) {
  return std::ranges::any_of(kinds,
                             [&](Claim::Kind kind) { return find_claim(claims, kind, place); });
}

/// The visible fields that count something, the first first.
std::vector<Term> sizes_at(const Shape& shape, Place place) {
  std::vector<Term> sizes;
  for (const Place other : visible_from(shape, place)) {
    const Field& field = field_at(shape, other);
    const bool counts_tests = other.step == 0 && shape[0].fields.size() == 1 && shape[1].opens() &&
                              end_of_loop(shape, 1) > 3;
    if (field.is_one_integer() && other.step < place.step && !counts_tests)
      sizes.push_back(Term::named(field.name));
  }
  return sizes;
}

/// Each is only a candidate: the first of a kind that the samples bear out is kept.
void add_guesses(const Shape& shape, Place place, Claims& claims) {
  using enum Claim::Kind;
  const Field& field = field_at(shape, place);
  const auto guess = [&](Claim::Kind kind, Place where, const Term& term) {
    claims.push_back(
        {.kind = kind, .place = where, .term = term, .footing = Claim::Footing::guessed});
  };
  std::vector<Term> sizes = sizes_at(shape, place);
  if (field.is_text()) {
    if (has_claim(claims, place, {length, upper, values})) return;
    // A grid's width comes after its height.
    std::ranges::reverse(sizes);
    for (const Term& size : sizes) guess(length, place, size);
    return;
  }
  if (has_claim(claims, place, {upper, values}) || field.seen.size() < enough_values ||
      field.type == Field::Type::real || sizes.empty())
    return;
  guess(upper, place, sizes[0]);
  if (place.field != 1 || field.is_list) return;
  guess(lower, place, Term::named(shape[place.step].fields[0].name));
  const Step& before = shape[place.step - 1];
  if (before.count == sizes[0].plus(-1) && shape[place.step + 1].closes())
    guess(tree, {place.step - 1, 0}, sizes[0]);
}

/// Fills gaps from other fields: k ≤ n ≤ 9 holds wherever the two relations stand, and a string in
/// one kind of query is like its namesake in another.
void borrow_bounds(const Shape& shape, Claims& claims) {
  using enum Claim::Kind;
  const Claims told = claims;
  for (const Place place : all_places(shape)) {
    const Field& field = field_at(shape, place);
    for (Claim claim : told) {
      const Claim::Kind opposite = claim.kind == lower ? upper : lower;
      if (claim.kind > length || !claim.term.is_number() || shape[claim.place.step].opens() ||
          has_claim(told, place, {claim.kind, length}))
        continue;
      const bool is_beyond = std::ranges::any_of(told, [&](const Claim& link) {
        return link.place == claim.place && link.kind == opposite &&
               link.term == Term::named(field.name);
      });
      if (!is_beyond && !(field.is_text() && field_at(shape, claim.place).name == field.name))
        continue;
      claim.place = place;
      claim.footing = Claim::Footing::implied;
      claims.push_back(claim);
    }
  }
}

/// "The third line has t in the same format" gives t what the line before has and it lacks.
void copy_from_line_before(const Sentence& sentence, const Shape& shape, Claims& claims) {
  const std::optional<int> at =
      sentence.find("same format|same form|same way|same manner|same constraints|similar*");
  if (!at) return;
  const Claims told = claims;
  for (const Place place : all_places(shape)) {
    const Field& field = field_at(shape, place);
    if (field.offset < sentence[0].offset || field.offset >= sentence.tokens.back().end) continue;
    for (Claim claim : told) {
      if (claim.kind > Claim::Kind::decimals || claim.place != Place{place.step - 1, place.field} ||
          shape[claim.place.step].fields.size() != 1 || has_claim(told, place, {claim.kind}) ||
          field_at(shape, claim.place).is_text() != field.is_text())
        continue;
      claim.place = place;
      claim.footing = Claim::Footing::implied;
      Topic{sentence, shape, claims, *at}.add(claim);
    }
  }
}

/// A permutation in a column is its bounds and a rule.
void spell_out_permutations(const Shape& shape, Claims& claims) {
  for (std::size_t each = 0; each < claims.size(); ++each) {
    const Claim claim = claims[each];
    const std::optional<int> loop = innermost_loop(shape, claim.place.step);
    if (claim.kind != Claim::Kind::property || claim.text != "permutation" ||
        field_at(shape, claim.place).is_list || !loop || !shape[*loop].count)
      continue;
    const Topic topic{*claim.source, shape, claims, claim.at};
    for (const auto& [side, term] : {std::pair(Claim::Kind::lower, Term::number(1)),
                                     std::pair(Claim::Kind::upper, *shape[*loop].count)})
      topic.add(
          {.kind = side, .place = claim.place, .term = term, .footing = Claim::Footing::implied});
    topic.add_distinct({claim.place});
  }
}

}  // namespace

const Claim* find_claim(const Claims& claims, Claim::Kind kind, Place place) {
  const auto found = std::ranges::find_if(
      claims, [&](const Claim& claim) { return claim.kind == kind && claim.place == place; });
  return found == claims.end() ? nullptr : &*found;
}

Claims claims_of(const Statement& statement, const Shape& shape) {
  Claims claims;
  for (const Place place : all_places(shape)) {
    if (const Field& field = field_at(shape, place); field.characters && field.is_text())
      claims.push_back({.kind = Claim::Kind::length, .place = place, .term = *field.characters});
  }
  for (const auto read : {read_relations, read_amounts, read_adjectives, read_sets, read_counts}) {
    for (const Sentence& sentence : statement) {
      if (sentence.specifies()) read({sentence, shape, claims});
    }
  }
  // The story has bounds of its own making, such as "choose 1 ≤ k ≤ n", so it only fills gaps.
  Claims told;
  for (const Sentence& sentence : statement) {
    if (sentence.section != Section::story) continue;
    read_relations({sentence, shape, told});
    if (!sentence.has("given")) continue;
    read_amounts({sentence, shape, told});
    read_adjectives({sentence, shape, told});
  }
  std::erase_if(told, [&](const Claim& claim) {
    if (claim.kind == Claim::Kind::property) return claim.text != "permutation";
    return claim.kind > Claim::Kind::length || has_claim(claims, claim.place, {claim.kind});
  });
  claims.insert(claims.end(), told.begin(), told.end());
  borrow_bounds(shape, claims);
  spell_out_permutations(shape, claims);
  read_alphabets(statement, shape, claims);
  for (const Sentence& sentence : statement) copy_from_line_before(sentence, shape, claims);
  read_structures(statement, shape, claims);
  read_containers(statement, shape, claims);
  for (const Place place : all_places(shape)) add_guesses(shape, place, claims);
  return claims;
}

}  // namespace lockstep::drafting
