#include "gen/draft/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "gen/draft/spelling.hpp"

namespace lockstep::drafting {
namespace {

constexpr Number largest_value = std::numeric_limits<std::int64_t>::max();

Number value_of(std::string_view token) {
  if (const std::optional<std::int64_t> whole = parse_integer(token)) return *whole;
  return std::strtold(std::string(token).c_str(), nullptr);
}
Number length_of(std::string_view token) { return token.size(); }
Number decimals_of(std::string_view token) {
  return token.size() - std::min(token.find('.'), token.size() - 1) - 1;
}

}  // namespace

Number round_up(Number value) {
  Number round = 100;
  while (round < value) round *= 10;
  return std::min(round, largest_value);
}

Domain::Domain(const Field& field, Place place, const Claims& claims, std::string round,
               std::vector<std::string>& guesses)
    : field_(field), place_(place), claims_(claims), round_(std::move(round)), guesses_(guesses) {}

std::vector<const Claim*> Domain::claims_of(Claim::Kind kind) const {
  std::vector<const Claim*> found;
  for (const Claim& claim : claims_) {
    if (claim.place != place_ || claim.kind != kind) continue;
    if (!found.empty() && kind != Claim::Kind::property) {
      if (claim.footing > found[0]->footing) found.clear();
      if (!found.empty() && claim.footing < found[0]->footing) continue;
    }
    found.push_back(&claim);
  }
  return found;
}

bool Domain::has_property(std::string_view word) const {
  return std::ranges::count(claims_of(Claim::Kind::property), word, &Claim::text) > 0;
}

Domain::Range Domain::range_of(Number (*measure)(std::string_view)) const {
  if (field_.seen.empty()) return {};
  Range range{measure(field_.seen[0]), measure(field_.seen[0])};
  for (const std::string_view token : field_.seen) {
    const Number value = measure(token);
    range = {std::min(range.least, value), std::max(range.most, value)};
  }
  return range;
}

Number Domain::least_seen() const { return range_of(value_of).least; }

std::optional<Domain::End> Domain::stated_end(Claim::Kind side) const {
  const bool is_upper = side == Claim::Kind::upper;
  const std::vector<const Claim*> claims = claims_of(side);
  if (claims.empty()) return std::nullopt;
  const bool is_guessed = claims[0]->footing == Claim::Footing::guessed;
  if (field_.type == Field::Type::real)
    return End{claims[0]->term, claims[0]->is_strict, is_guessed};
  std::vector<Term> terms;
  for (const Claim* claim : claims) {
    const Term term = claim->term.plus(claim->is_strict * (is_upper ? -1 : 1));
    const auto number = std::ranges::find_if(terms, &Term::is_number);
    if (term.is_number() && number != terms.end()) {
      if ((term.value < number->value) == is_upper) *number = term;
    } else if (std::ranges::count(terms, term) == 0) {
      terms.push_back(term);
    }
  }
  Term all = terms[0];
  for (std::size_t each = 1; each < terms.size(); ++each)
    all = Term::call(is_upper ? "min" : "max", {all, terms[each]});
  // 1e15) is easier to read than 999999999999999].
  const bool is_open =
      is_upper && all.is_number() && std::fmod(all.value + 1, 1e4L) == 0 && all.value > 0;
  return End{all.plus(is_open), is_open, is_guessed};
}

std::string Domain::interval_around(Range seen, const std::string& name,
                                    const std::string& floor) const {
  std::optional<End> low = stated_end(Claim::Kind::lower);
  std::optional<End> high = stated_end(Claim::Kind::upper);
  const Number stated_low = low && low->term.is_number() ? low->term.value : 0;
  if (!high)
    high = {Term::number(round_up(std::max({seen.most, -seen.least, 2 * stated_low}))), false,
            true};
  // No string is empty unless the statement says so.
  if (!low && field_.is_text()) low = {Term::number(1)};
  if (!low) {
    const Number mirror = high->term.is_number() ? std::abs(high->term.value) : 0;
    const Number least = seen.least >= 0         ? seen.least >= 1
                         : mirror >= -seen.least ? -mirror
                                                 : std::min(-round_up(-seen.least), seen.least);
    low = {Term::number(least), false, true};
  }
  if (low->is_guessed || high->is_guessed) {
    guesses_.push_back(fmt::format(
        "{} of {} (samples: {})",
        !low->is_guessed    ? "upper bound"
        : !high->is_guessed ? "lower bound"
                            : "bounds",
        name, field_.seen.empty() ? "none" : to_text(seen.least) + ".." + to_text(seen.most)));
  }
  return fmt::format(
      "{}, {}{}", floor.empty() ? (low->is_open ? "(" : "[") + to_text(low->term, round_) : floor,
      to_text(high->term, round_), high->is_open ? ')' : ']');
}

std::string Domain::interval(const std::string& floor) const {
  return interval_around(range_of(value_of), field_.name, floor);
}

std::string Domain::alphabet() const {
  if (const auto stated = claims_of(Claim::Kind::alphabet); !stated.empty()) return stated[0]->text;
  std::set<char> seen;
  for (const std::string_view token : field_.seen) seen.insert(token.begin(), token.end());
  const std::string shown(seen.begin(), seen.end());
  std::string letters = shown.empty() ? "abc" : shown;
  // A few letters are likely all that there are, and more of a class stand for all of it.
  for (const std::string_view all :
       {"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}) {
    if (std::ranges::count_if(all, [&](char c) { return seen.contains(c); }) > 4) letters += all;
  }
  guesses_.push_back(fmt::format("letters of {} (samples: {})", field_.name, shown));
  return spelled_alphabet(letters);
}

std::string Domain::string() const {
  const auto lengths = claims_of(Claim::Kind::length);
  if (!lengths.empty() && lengths[0]->footing == Claim::Footing::guessed)
    guesses_.push_back(fmt::format("length of {}", field_.name));
  const std::string length =
      lengths.empty() ? interval_around(range_of(length_of), "len(" + field_.name + ")", "")
                      : to_text(lengths[0]->term, round_);
  if (field_.type == Field::Type::digits) return fmt::format("digits({})", length);
  if (has_property("brackets")) return fmt::format("brackets({})", length);
  return fmt::format("string({}, {})", length, alphabet());
}

std::string Domain::element() const {
  if (const auto pools = claims_of(Claim::Kind::pick); !pools.empty())
    return fmt::format("pick({})", pools[0]->text);
  if (const auto sets = claims_of(Claim::Kind::values); !sets.empty())
    return '{' + sets[0]->text + '}';
  if (!std::ranges::all_of(field_.seen, is_plain_ascii)) {
    guesses_.push_back(fmt::format("values of {}", field_.name));
    return '{' + spelled_set({field_.seen.begin(), field_.seen.end()}) + '}';
  }
  if (field_.is_text()) return string();
  if (field_.type != Field::Type::real) return interval();
  const auto stated = claims_of(Claim::Kind::decimals);
  if (stated.empty()) guesses_.push_back(fmt::format("decimals of {}", field_.name));
  const Number decimals =
      stated.empty() ? std::max<Number>(range_of(decimals_of).most, 1) : stated[0]->term.value;
  return fmt::format("real({}, digits={})", interval(), to_text(decimals));
}

std::string Domain::text(const std::string& own_round) const {
  if (!field_.is_list) return element();
  if (!field_.length) {
    guesses_.push_back(
        fmt::format("upper bound of len({}) (samples: 1..{})", field_.name, field_.most_seen));
  }
  const std::string length = field_.length ? to_text(*field_.length, round_)
                                           : "[1, " + to_text(round_up(field_.most_seen)) + "]";
  if (has_property("permutation"))
    return fmt::format("permutation({}{})", length, least_seen() == 0 ? ", base=0" : "");

  const std::string elements = Domain(field_, place_, claims_, own_round, guesses_).element();
  const bool uses_round = std::ranges::any_of(claims_, [&](const Claim& claim) {
    return claim.place == place_ && claim.term.mentions(round_name);
  });
  if (uses_round && elements == fmt::format("[1, {} + 1]", own_round) && field_.length)
    return fmt::format("parents({})", to_text(field_.length->plus(1), round_));
  return fmt::format("list({}{}, {}{}{})", length, uses_round ? " as " + own_round : "", elements,
                     has_property("sorted") ? ", sorted" : "",
                     has_property("distinct") ? ", distinct" : "");
}

}  // namespace lockstep::drafting
