// What a tree can keep about each range of its values.
//
// A summary type has a default value for the empty range, `of(value)` for one value, `+` to
// combine two ranges, and `==` for check_invariants(). `+` must be associative and commutative:
// the trees reorder a range without recomputing its summary.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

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

/// The minimum, maximum and sum of a range of ints.
struct MinMaxSum {
  int min = std::numeric_limits<int>::max();
  int max = std::numeric_limits<int>::min();
  std::int64_t sum = 0;

  template <class Value>
  static MinMaxSum of(Value value) {
    static_assert(std::is_same_v<decltype(+value), int>,
                  "MinMaxSum is for ints; wider values need a summary of their own");
    return {value, value, value};
  }
  MinMaxSum operator+(const MinMaxSum& other) const {
    return {std::min(min, other.min), std::max(max, other.max), sum + other.sum};
  }
  bool operator==(const MinMaxSum& other) const {
    return min == other.min && max == other.max && sum == other.sum;
  }
};

}  // namespace lockstep
