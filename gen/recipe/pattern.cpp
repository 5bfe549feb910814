#include "gen/recipe/pattern.hpp"

#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/recipe/notable_numbers.hpp"

namespace lockstep::gen {
namespace {

using Kind = Pattern::Kind;

double parse_fraction(std::string_view text) {
  const double value = parse_decimal(text).value_or(-1);
  if (value < 0 || value > 1) {
    fail("after `in`, expected a part of the interval from 0 to 1, as in 0.5..1");
  }
  return value;
}

/// A random point of the `index`th of `count` equal slices of `range`.
Wide in_slice(Interval range, Value index, Value count, Random& random) {
  const Wide first = range.width() * index / count;
  const Wide next = range.width() * (index + 1) / count;
  return random.between(range.low + first, range.low + std::max(first, next - 1));
}

std::uint64_t reversed_bits(std::uint64_t bits) {
  std::uint64_t reversed = 0;
  for (int place = 63; bits != 0; bits >>= 1, --place) reversed |= (bits & 1) << place;
  return reversed;
}

/// The word is that of a rotation by 1 / phi^2, here in 64-bit fixed point.
bool fibonacci_letter(std::uint64_t index) {
  constexpr std::uint64_t step = 0x61C8'8646'80B5'83EA;
  return (index + 2) * step < step;
}

Wide near_power(Interval range, Random& random) {
  const Wide largest = std::max(-range.low, range.high);
  Wide power = 1;
  const int base = random.one_in(4) ? 10 : 2;
  for (const Wide goal = random.logarithmic(0, Interval::of_values().nearest(largest));
       power * base <= goal;) {
    power *= base;
  }
  power += random.between(-1, 1);
  return range.low < 0 && random.one_in(2) ? -power : power;
}

Wide extreme(Interval range, Random& random) {
  const Wide step = random.one_in(3) ? 1 : 0;
  if (range.low < 0 && range.high > 0 && random.one_in(3)) return random.between(-1, 1);
  return random.one_in(2) ? range.low + step : range.high - step;
}

Wide logarithmic(Interval range, Random& random) {
  const Wide origin = range.nearest(0);
  if (origin > range.low && (origin == range.high || random.one_in(2))) {
    return origin + range.low - random.logarithmic(range.low, origin);
  }
  return random.logarithmic(origin, range.high);
}

/// May stray just outside `range`.
Wide point(const Pattern& pattern, Interval range, const DrawContext& context, Random& random) {
  const auto [low, high] = range;
  const auto [index, count] = context.progress;
  const Wide amount = pattern.amount;
  const Value several = std::max<Value>(1, pattern.amount);
  const auto within = [&](Interval window) {
    window = window & range;
    return random.between(window.low, window.high);
  };
  const auto fixed = [&](std::uint64_t salt, std::uint64_t which) {
    return point_at(range.low, range.high, derive_seed(salt, which));
  };
  switch (pattern.kind) {
    case Kind::uniform: break;
    case Kind::lowest: return low;
    case Kind::highest: return high;
    case Kind::middle: return low + (high - low) / 2;
    case Kind::longest: return -low * 10 > high ? low : high;
    case Kind::oldest:
    case Kind::near_low: return within({low, low + amount});
    case Kind::newest:
    case Kind::near_high: return within({high - amount, high});
    case Kind::extremes: return extreme(range, random);
    case Kind::small: return within({range.nearest(0) - amount, range.nearest(0) + amount});
    case Kind::logarithmic: return logarithmic(range, random);
    case Kind::powers: return near_power(range, random);
    case Kind::again:
    case Kind::repeated: return fixed(context.own_salt, 0);
    case Kind::few: return fixed(context.shared_salt, random.below(several));
    case Kind::periodic: return fixed(context.own_salt, context.draws % several);
    case Kind::echo: {
      if (context.recent.empty() || random.one_in(4)) break;
      const Wide earlier = random.pick(context.recent);
      return earlier + (random.one_in(4) ? random.between(-1, 1) : 0);
    }
    case Kind::nearly_sorted:
      if (random.between(0, count - 1) < amount) break;
      [[fallthrough]];
    case Kind::ascending: return in_slice(range, index, count, random);
    case Kind::descending: return in_slice(range, count - 1 - index, count, random);
    case Kind::sawtooth: {
      const Value run = (count - 1) / several + 1;
      return in_slice(range, index % run, run, random);
    }
    case Kind::mountain:
      return in_slice(range, std::min(index, count - 1 - index), (count + 1) / 2, random);
    case Kind::count_up: return low + context.draws * amount % range.width();
    case Kind::count_down: return high - context.draws * amount % range.width();
    case Kind::alternating: {
      const Wide inwards = context.draws / 2 * amount % ((range.width() + 1) / 2);
      return context.draws % 2 == 0 ? low + inwards : high - inwards;
    }
    case Kind::bit_reversal: return point_at(low, high, reversed_bits(context.draws));
    case Kind::caterpillar: return high - (high - low) % 2;
    case Kind::binomial: return low + (range.width() & (range.width() - 1));
    case Kind::thue_morse:
      return low + std::popcount(static_cast<std::uint64_t>(context.draws)) % 2;
    case Kind::ruler: return low + std::countr_one(static_cast<std::uint64_t>(context.draws));
    case Kind::fibonacci: return low + fibonacci_letter(context.draws);
    case Kind::mirrored: return fixed(context.own_salt, std::min(index, count - 1 - index));
    case Kind::nth: return low + amount - 1;
    case Kind::notable: return notable_number(range, random);
    case Kind::mostly_lowest: return low + random.one_in(several);
    case Kind::mostly_highest: return high - random.one_in(several);
  }
  return random.between(low, high);
}

}  // namespace

Pattern Pattern::parse(std::string_view text) {
  std::istringstream words{std::string(text)};
  const auto next_word = [&] {
    std::string word;
    words >> word;
    return word;
  };
  const std::string name = next_word();
  const auto* found = std::ranges::find_if(pattern_kinds, [&](const PatternKind& known) {
    return !name.empty() && (known.name == name || known.shape == name);
  });
  if (found == pattern_kinds.end()) {
    std::vector<std::string> names;
    names.reserve(pattern_kinds.size());
    for (const PatternKind& known : pattern_kinds) names.emplace_back(known.name);
    const std::string near = suggestion(name, names);
    fail("unknown pattern `{}`{}", shortened(name),
         near.empty() ? fmt::format("; there are {}", fmt::join(names, ", ")) : near);
  }
  Pattern pattern{static_cast<Kind>(found - pattern_kinds.begin()),
                  found->usual_amount.value_or(0)};
  std::string word = next_word();
  if (const auto given = parse_integer(word); given >= 0 && found->usual_amount) {
    pattern.amount = *given;
    word = next_word();
  }
  if (word == "in") {
    word = next_word();
    const std::size_t dots = std::min(word.find(".."), word.size());
    pattern.from = parse_fraction(word.substr(0, dots));
    pattern.to = parse_fraction(word.substr(std::min(dots + 2, word.size())));
    if (pattern.from > pattern.to) fail("the part {} runs backwards", word);
    word = next_word();
  }
  if (!word.empty()) fail("unexpected `{}` after `{}`", shortened(word), name);
  return pattern;
}

std::string Pattern::text() const {
  std::string text(about(kind).name);
  if (about(kind).usual_amount.value_or(amount) != amount) text += fmt::format(" {}", amount);
  if (from != 0 || to != 1) text += fmt::format(" in {}..{}", from, to);
  return text;
}

Value draw(const Pattern& pattern, Interval range, const DrawContext& context, Random& random) {
  if (pattern.from != 0 || pattern.to != 1) {
    const auto at = [&](double part) {
      return range.nearest(range.low +
                           static_cast<Wide>(static_cast<double>(range.width()) * part));
    };
    range = {at(pattern.from), at(pattern.to)};
  }
  return range.nearest(point(pattern, range, context, random));
}

}  // namespace lockstep::gen
