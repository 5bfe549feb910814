#include "gen/recipe/notable_numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace lockstep::gen {
namespace {

using Family = std::vector<Value>;

/// As bases of Miller and Rabin's test, these settle every number below 2^64.
constexpr auto first_primes = std::to_array<Value>({2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37});

/// The one with the most divisors among the multiples of `number` up to `limit`, after that count.
/// Its exponents fall from one prime to the next.
std::pair<Value, Value> richest(Value limit, Value number = 1, std::size_t place = 0,
                                Value most = 10) {
  std::pair<Value, Value> best{1, number};
  const Value prime = place < first_primes.size() ? first_primes.at(place) : limit;
  for (Value exponent = 1; exponent <= most && number <= (limit - 1) / prime; ++exponent) {
    const auto [divisors, found] = richest(limit, number *= prime, place + 1, exponent);
    best = std::max(best, {divisors * (exponent + 1), found});
  }
  return best;
}

/// Each family is sorted, and has a member just below every power of 10 and of 4.
std::vector<Family> make_families() {
  Family limits;
  for (const Value base : {4, 10}) {
    for (Wide limit = Wide{base} * base; limit <= Wide{1} << 62; limit *= base)
      limits.push_back(static_cast<Value>(limit));
  }
  std::vector<Family> families(7);
  for (const Value limit : limits) {
    const auto root = static_cast<Value>(std::sqrt(static_cast<long double>(limit)));
    const Value large = prime_up_to(root);
    const Value medium = prime_up_to(static_cast<Value>(std::cbrt(limit)));
    families[0].push_back(prime_up_to(limit));
    families[1].insert(families[1].end(), {large * large, medium * medium * medium});
    families[2].push_back(large * prime_up_to(large - 1));
    families[3].push_back(medium * prime_up_to(medium - 1) * prime_up_to(medium * 7 / 8));
    families[4].insert(families[4].end(), {root * root - 1, (root - 1) * (root - 1)});
    families[5].push_back(richest(limit).second);
  }
  for (Value low = 1, high = 2; high < Value{1} << 62; high += std::exchange(low, high))
    families[6].push_back(high);
  // Carmichael numbers, and the least that pass Miller and Rabin's test for the usual sets of
  // bases.
  families.push_back({561, 2047, 41041, 1373653, 25326001, 3215031751, 4759123141, 1122004669633,
                      2152302898747, 3474749660383, 9746347772161, 341550071728321,
                      3825123056546413051});
  for (Family& family : families) std::ranges::sort(family);
  return families;
}

}  // namespace

bool is_prime(Value number) {
  for (const Value prime : first_primes) {
    if (number % prime == 0) return number == prime;
  }
  const auto times = [number](Value a, Value b) {
    return static_cast<Value>(Wide{a} * b % number);
  };
  const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
  return std::ranges::all_of(first_primes, [&](Value base) {
    Value power = 1;
    for (Value rest = (number - 1) >> twos; rest > 0; rest /= 2, base = times(base, base))
      power = rest % 2 == 1 ? times(power, base) : power;
    if (power == 1) return true;
    for (int step = 1; step < twos && power != number - 1; ++step) power = times(power, power);
    return power == number - 1;
  });
}

Value prime_up_to(Value limit) {
  while (limit > 2 && !is_prime(limit)) --limit;
  return std::max<Value>(2, limit);
}

Value most_divisible(Value limit) { return richest(limit).second; }

Value notable_number(Interval range, Random& random) {
  static const std::vector<Family> families = make_families();
  const Family& family = families[random.below(families.size())];
  const auto first = std::ranges::lower_bound(family, range.low, std::less<Wide>());
  const auto end = std::ranges::upper_bound(family, range.high, std::less<Wide>());
  if (first == end) return random.between(range.low, range.high);
  return *(end - 1 - random.logarithmic(0, end - first - 1));
}

}  // namespace lockstep::gen
