#pragma once

#include <map>
#include <optional>

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// Meets conditions on `count` as the values are drawn. Shaving alone would put the one "S" of a
/// maze in its first few cells, or else in its last.
class Quotas {
 public:
  /// A member of `range` for the counted `field`: `value` if the counts allow it, and otherwise one
  /// that they need. With `spread`, what they need is scattered evenly over the draws that are
  /// left; without, it comes only when it must. If nothing helps, `value`.
  Value steer(const State& state, const Symbol& field, Interval range, Value value, Random* spread);

 private:
  struct Quota {
    Value target;
    /// How many more times it may come.
    Interval need;
  };
  struct Allowance {
    Wide run = 0;
    Interval total;
  };

  /// Fills `quotas_`, and returns the most draws that are left, this one included.
  Value gather(const State& state, const Symbol& field, Interval range);
  Value scattered(const Symbol& field, Interval range, Value value, Value left,
                  Random& random) const;
  Value postponed(Value value, Value left) const;
  const Quota* quota_of(Value value) const;
  /// The first value from `start` on, wrapping round, that nothing counts.
  std::optional<Value> uncounted(Interval range, Value start) const;

  std::vector<Quota> quotas_;
  /// For each count, what it may come to in this run of its loop.
  std::map<SymbolId, Allowance> allowances_;
};

}  // namespace lockstep::gen
