#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/random.hpp"

namespace lockstep::gen {

/// What a field holds. Expressions over fields are evaluated as Wide.
using Value = std::int64_t;

/// A closed interval, empty if low > high.
struct Interval {
  Wide low = 0;
  Wide high = 0;

  /// Stands for "no bound". Small enough that the sum of two cannot overflow.
  static constexpr Wide infinity = Wide{1} << 125;
  static constexpr Interval everything() { return {-infinity, infinity}; }
  static constexpr Interval nothing() { return {0, -1}; }
  static constexpr Interval of_values() {
    return {std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max()};
  }

  bool empty() const { return low > high; }
  Wide width() const { return empty() ? 0 : high - low + 1; }
  bool contains(Wide value) const { return low <= value && value <= high; }
  /// The member closest to `value`. Requires a non-empty interval of Values.
  Value nearest(Wide value) const { return static_cast<Value>(std::clamp(value, low, high)); }

  Interval operator&(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  /// The smallest interval around both.
  Interval operator|(Interval other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  bool operator==(const Interval&) const = default;
};

}  // namespace lockstep::gen
