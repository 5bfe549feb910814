// Interval arithmetic over a half-built input. It is how `where` and `require` are met by
// construction: before a field is drawn, the values that would doom a condition are shaved off
// its interval. With `require sum(n) <= 2e5`, n gets what is left after the tests so far and the
// least that the remaining tests need.
#pragma once

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// Every value that `expr` can take in any input.
Interval static_range(const Format& format, const Expr& expr);

/// A constraint on `field` that cannot be met with its value in `values`, or null.
const Constraint* doomed_constraint(const State& state, const Symbol& field, Interval values);

/// False only if the constraints on `field` cannot be met with its value in `values`.
inline bool may_hold(const State& state, const Symbol& field, Interval values) {
  return doomed_constraint(state, field, values) == nullptr;
}

/// `range` without the values at either end for which `may_hold` is false. O(log width).
Interval shave(const State& state, const Symbol& field, Interval range);

/// A member of `range` at or next to `value` for which `may_hold` is true; failing that, `value`.
Value hopeful_near(const State& state, const Symbol& field, Interval range, Value value);

/// What the count `aggregate` may come to, for the constraints on `field` to have a chance.
Interval hopeful_totals(const State& state, const Symbol& field, SymbolId aggregate);

/// The most times that `field` may yet give to `feed`, this time included.
Wide feeds_left(const State& state, const Symbol& field, const Feed& feed);

}  // namespace lockstep::gen
