// Numbers that are hard for number theory and for floating point.
#include "gen/adversary/numbers.hpp"

#include <cmath>

#include "gen/adversary/canvas.hpp"
#include "gen/recipe/notable_numbers.hpp"

namespace lockstep::gen {
namespace adversary {
namespace {

/// Keeps products of a few such numbers within 64 bits.
Value top_of(const Symbol& field) { return Interval{2, Wide{1} << 62}.nearest(field.range.high); }

Value root(Value number, int degree) {
  return static_cast<Value>(std::pow(static_cast<long double>(number), 1.0L / degree) + 1e-6L);
}

/// Fills each quantity from a pool of its own. `draw` makes a member, up to about its argument.
Case fill_numbers(const Format& format, const Recipe& recipe, std::uint64_t seed,
                  std::size_t pool_size,
                  const std::function<Wide(Value top, Random& random)>& draw) {
  Canvas canvas(format, recipe, seed);
  for (const Symbol* field : quantities(format)) {
    std::vector<Wide> pool;
    for (const std::size_t at : canvas.column(*field)) {
      const Wide value = pool.size() < pool_size
                             ? pool.emplace_back(draw(top_of(*field), canvas.random()))
                             : canvas.random().pick(pool);
      canvas.set(at, value);
      // Or else half of the ranges would be cut down to one number.
      if (field->role.ends_range && at > 0 && canvas.cells()[at - 1].value > value) {
        canvas.set(at, canvas.cells()[at - 1].value);
        canvas.set(at - 1, value);
      }
    }
  }
  return canvas.finish();
}

/// A Carmichael number (6k + 1)(12k + 1)(18k + 1), or p(2p - 1), which passes Miller and Rabin's
/// test for a quarter of all bases. Their factors are too large for trial division.
Wide pseudoprime(Value top, Random& random) {
  const bool is_carmichael = random.one_in(2);
  const Value most = is_carmichael ? root(top / 1400, 3) : root(top / 2, 2);
  for (Value k = random.between(most / 2, most); k > 0; --k) {
    if (is_carmichael && is_prime(6 * k + 1) && is_prime(12 * k + 1) && is_prime(18 * k + 1))
      return Wide{6 * k + 1} * (12 * k + 1) * (18 * k + 1);
    if (!is_carmichael && k > 1 && is_prime(k) && is_prime(2 * k - 1)) return Wide{k} * (2 * k - 1);
  }
  return notable_number({2, top}, random);
}

std::vector<Value> powers_of(Value base, Value top) {
  std::vector<Value> powers;
  for (Wide power = Wide{base} * base; power <= top; power *= base)
    powers.insert(powers.begin(), static_cast<Value>(power));
  return powers;
}

}  // namespace

/// Where an input holds several tests, each of them is to be such a case, so there are many.
std::vector<Recipe> number_variants(const Format& format) {
  return quantities(format).empty() ? std::vector<Recipe>{} : std::vector<Recipe>{{}};
}

/// Every other value is a different multiple of a smaller such number, in case results are cached.
Case most_divisors(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  constexpr Value multiples = 500;
  std::map<Value, Value> richest;
  return fill_numbers(
      format, recipe, seed, 2 * multiples, [&, turn = 0](Value top, Random& random) mutable {
        const bool is_best = turn++ % 2 == 0 || top < multiples * multiples;
        const Value limit = is_best ? top : top / multiples;
        if (!richest.contains(limit)) richest[limit] = most_divisible(limit);
        return Wide{richest[limit]} * (is_best ? 1 : random.between(multiples / 2, multiples));
      });
}

Case pseudoprimes(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_numbers(format, recipe, seed, 32, [](Value top, Random& random) {
    return random.one_in(4) ? notable_number({2, top}, random) : pseudoprime(top, random);
  });
}

Case near_squares(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_numbers(format, recipe, seed, max_cells, [](Value top, Random& random) {
    const std::size_t form = random.below(6);
    const Value most = root(top, form == 0 ? 3 : 2);
    const Wide k = random.between(most / 2, most);
    const Wide exact = form == 0   ? k * k * k
                       : form == 1 ? k * (k + 1) / 2
                       : form == 2 ? k * (k + 1)
                                   : k * k;
    return exact + random.between(-1, 1);
  });
}

Case exact_powers(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_numbers(format, recipe, seed, 1000, [](Value top, Random& random) {
    const std::vector<Value> powers = powers_of(random.logarithmic(2, 100), top);
    return Wide{powers.empty() ? top : random.pick(powers)} +
           (random.one_in(2) ? 0 : random.between(-1, 1));
  });
}

/// The parameter is the value.
Case equal_values(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_numbers(format, recipe, seed, 1,
                      [&](Value, Random&) { return parameter(recipe, 0, Interval::of_values()); });
}

}  // namespace adversary

std::vector<Recipe> special_value_recipes(const Format& format,
                                          const std::vector<Value>& constants) {
  using namespace adversary;
  constexpr Value largest_base = 16;
  Interval range{Interval::infinity, -Interval::infinity};
  for (const Symbol* field : quantities(format))
    range = range | (field->range & Interval::of_values());
  if (range.empty()) return {};
  const Value top = Interval{2, Wide{1} << 62}.nearest(range.high);
  const Value side = root(top, 2);
  const Value prime_side = prime_up_to(side);
  std::vector<Wide> values = {range.high,
                              range.low,
                              prime_up_to(top),
                              0,
                              1,
                              -1,
                              2,
                              most_divisible(top),
                              Wide{side} * side,
                              Wide{side} * side - 1,
                              Wide{prime_side} * prime_side,
                              2 * Wide{prime_up_to(top / 2)},
                              Wide{prime_side} * prime_up_to(prime_side - 1),
                              range.high - 1};
  const auto add_powers = [&](Value base) {
    if (base >= 2 && base <= largest_base)
      std::ranges::copy(powers_of(base, top), std::back_inserter(values));
  };
  // Most programs have a 2, so it says the least about them.
  for (const Value constant : constants) add_powers(constant == 2 ? 0 : constant);
  for (const Wide constant : constants)
    values.insert(values.end(), {constant, constant + 1, constant - 1});
  for (Value base = 2; base <= largest_base; ++base) add_powers(base);
  for (const Value base : {2, 10}) {
    for (const Wide power : powers_of(base, top))
      values.insert(values.end(), {power - 1, power + 1});
  }
  std::vector<Recipe> recipes;
  for (const Wide value : values) {
    Recipe recipe{.construction = "equal-values", .parameters = {range.nearest(value)}};
    for (const Symbol* size : format.sizes()) recipe.sizes[size->full_name] = 3;
    if (range.contains(value) && std::ranges::count(recipes, recipe) == 0)
      recipes.push_back(std::move(recipe));
  }
  return recipes;
}

}  // namespace lockstep::gen
