// The `bubble` problem: right-to-left bubble-sort passes over a permutation, with lookups between.
//
// A value with c smaller values to its right moves right by one in each of the first c passes.
// Any further pass finds it "settled". After k passes, then, each unsettled value is k places past
// its origin, and the settled ones fill the other positions in increasing order: the first k, and
// those k places past a settled value's origin.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lockstep/internal/text_io.hpp"
#include "lockstep/problems/common.hpp"
#include "lockstep/rank_set.hpp"

namespace lockstep::internal {

/// A permutation of 1..n under passes. `Set` has RankSet's constructor, insert, rank and select.
template <class Set>
class BubblePasses {
 public:
  /// O(n log n).
  explicit BubblePasses(std::vector<int> permutation)
      : initial_(std::move(permutation)),
        origin_of_(size() + 1),
        first_to_settle_(size(), none),
        next_to_settle_(size()),
        is_settled_(size()),
        settled_origins_(size()),
        settled_values_(size() + 1) {
    RankSet values_after(size() + 1);
    for (int origin = size() - 1; origin >= 0; --origin) {
      next_to_settle_[origin] = values_after.rank(initial_[origin]);
      values_after.insert(initial_[origin]);
    }
    // In a loop of their own, these scattered writes overlap.
    for (int origin = 0; origin < size(); ++origin) {
      const int smaller_after = next_to_settle_[origin];
      next_to_settle_[origin] = std::exchange(first_to_settle_[smaller_after], origin);
      origin_of_[initial_[origin]] = origin;
    }
  }

  /// O(log n) for each value that settles, which a value does once.
  void pass() {
    if (passes_ == size()) return;  // Everything has settled.
    for (int origin = first_to_settle_[passes_]; origin != none; origin = next_to_settle_[origin]) {
      is_settled_[origin] = true;
      settled_origins_.insert(origin);
      settled_values_.insert(initial_[origin]);
    }
    // The coming passes' lists start at places that are far apart.
    if (passes_ + lookahead < size() && first_to_settle_[passes_ + lookahead] != none) {
      __builtin_prefetch(&next_to_settle_[first_to_settle_[passes_ + lookahead]]);
      __builtin_prefetch(&initial_[first_to_settle_[passes_ + lookahead]]);
    }
    ++passes_;
  }

  /// Positions count from 0. O(log n).
  int at(int position) {
    if (position < passes_) return position + 1;
    const int origin = position - passes_;
    if (!is_settled_[origin]) return initial_[origin];
    return settled_values_.select(passes_ + settled_origins_.rank(origin));
  }

  /// O(log n).
  int position_of(int value) {
    if (value <= passes_) return value - 1;
    if (!is_settled_[origin_of_[value]]) return origin_of_[value] + passes_;
    return settled_origins_.select(settled_values_.rank(value) - passes_) + passes_;
  }

  void check_invariants() const {
    settled_origins_.check_invariants();
    settled_values_.check_invariants();
  }

 private:
  static constexpr int none = -1;
  static constexpr int lookahead = 2;

  int size() const { return static_cast<int>(initial_.size()); }

  std::vector<int> initial_;    ///< By origin.
  std::vector<int> origin_of_;  ///< By value.
  // For each pass, a linked list of the origins that it settles.
  std::vector<int> first_to_settle_;
  std::vector<int> next_to_settle_;
  std::vector<bool> is_settled_;  ///< By origin.
  Set settled_origins_;
  Set settled_values_;
  int passes_ = 0;
};

/// Online, O((n + q) log n).
template <class Set, Checks checks>
std::string solve_bubble_with(std::string_view input) {
  enum Kind { pass = 1, value_at = 2, position_of = 3 };
  Reader in(input);
  std::vector<int> initial(in.read_natural());
  const int operation_count = in.read_natural();
  for (int& value : initial) value = in.read_natural();
  Writer out(7 * operation_count);

  BubblePasses<Set> permutation(std::move(initial));
  for (int remaining = operation_count; remaining > 0; --remaining) {
    const int kind = in.read_natural();
    if (kind == pass) {
      permutation.pass();
    } else if (kind == value_at) {
      out.write(permutation.at(in.read_natural() - 1));
    } else {
      out.write(permutation.position_of(in.read_natural()) + 1);
    }
    if constexpr (checks == Checks::on) permutation.check_invariants();
  }
  return std::move(out).finish();
}

}  // namespace lockstep::internal
