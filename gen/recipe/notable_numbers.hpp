#pragma once

#include "base/random.hpp"
#include "gen/format/interval.hpp"

namespace lockstep::gen {

/// Requires a number above 1.
bool is_prime(Value number);
/// The largest prime up to `limit`, or 2.
Value prime_up_to(Value limit);
/// The number up to `limit` that has the most divisors.
Value most_divisible(Value limit);

/// A member of `range` that is hard for number theory, more often a large one: a prime, a prime
/// power, a product of large primes, a pseudoprime, a number with very many divisors, a square or
/// one less, or a Fibonacci number. Any member, if the kind that was drawn has none there.
Value notable_number(Interval range, Random& random);

}  // namespace lockstep::gen
