// What a tree can keep about each range of its values: a monoid. A summary type has
//
//   Summary{}            for the empty range,
//   Summary::of(value)   for one value,
//   front + back         for two neighbouring ranges, which must be associative, and
//   ==                   if check_invariants() is to be called.
//
// `+` need not commute: a tree keeps each range's summary in both directions, ready for a reversal.
// A type that declares `static constexpr bool commutative = true` is kept once, which is quicker.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "lockstep/internal/wrapping.hpp"

namespace lockstep {

/// Keeps nothing and costs nothing.
struct NoSummary {
  template <class Value>
  static NoSummary of(const Value& /*value*/) {
    return {};
  }
  NoSummary operator+(NoSummary /*other*/) const { return {}; }
  bool operator==(NoSummary /*other*/) const { return true; }
};

/// The sum of a range, as a `Number`: an integer, a floating-point or a modular type. A sum of
/// integers is right whenever it fits, even if those of other ranges do not.
template <class Number>
struct Sum {
  static constexpr bool commutative = true;

  Number sum{};

  static Sum of(const Number& value) { return {value}; }
  Sum operator+(const Sum& other) const { return {internal::wrapping_add(sum, other.sum)}; }
  bool operator==(const Sum& other) const { return sum == other.sum; }
};

/// The minimum, maximum and sum of a range of integers. The sum is right whenever it fits.
template <class Integer>
struct BasicMinMaxSum {
  static_assert(std::is_integral_v<Integer> && sizeof(Integer) <= sizeof(std::int64_t));
  static constexpr bool commutative = true;

  Integer min = std::numeric_limits<Integer>::max();
  Integer max = std::numeric_limits<Integer>::min();
  std::int64_t sum = 0;

  template <class Value>
  static BasicMinMaxSum of(Value value) {
    static_assert(std::is_integral_v<Value> &&
                      std::numeric_limits<Value>::digits <= std::numeric_limits<Integer>::digits,
                  "the values do not fit this summary: MinMaxSum64 takes 64-bit integers");
    return {value, value, static_cast<std::int64_t>(value)};
  }
  BasicMinMaxSum operator+(const BasicMinMaxSum& other) const {
    return {std::min(min, other.min), std::max(max, other.max),
            internal::wrapping_add(sum, other.sum)};
  }
  bool operator==(const BasicMinMaxSum& other) const {
    return min == other.min && max == other.max && sum == other.sum;
  }
};

using MinMaxSum = BasicMinMaxSum<int>;
using MinMaxSum64 = BasicMinMaxSum<std::int64_t>;

}  // namespace lockstep
