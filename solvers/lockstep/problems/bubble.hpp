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
#include "lockstep/summaries.hpp"

namespace lockstep {
namespace internal {

/// A permutation of 1..n under passes. `Set` is a sequence of ints, which this keeps sorted.
template <class Set>
class BubblePasses {
 public:
  /// O(n log n).
  explicit BubblePasses(std::vector<int> permutation)
      : initial_(std::move(permutation)),
        origin_of_(size() + 1),
        smaller_after_(size()),
        first_to_settle_(size(), none),
        next_to_settle_(size()) {
    Set values_after;
    for (int origin = size() - 1; origin >= 0; --origin) {
      const int smaller = add(values_after, initial_[origin]);
      origin_of_[initial_[origin]] = origin;
      smaller_after_[origin] = smaller;
      next_to_settle_[origin] = std::exchange(first_to_settle_[smaller], origin);
    }
  }

  /// O(log n) for each value that settles, which a value does once.
  void pass() {
    if (passes_ == size()) return;  // Everything has settled.
    for (int origin = first_to_settle_[passes_]; origin != none; origin = next_to_settle_[origin]) {
      add(settled_origins_, origin);
      add(settled_values_, initial_[origin]);
    }
    ++passes_;
  }

  /// Positions count from 0. O(log n).
  int at(int position) {
    if (position < passes_) return position + 1;
    const int origin = position - passes_;
    if (!is_settled(origin)) return initial_[origin];
    return settled_values_.at(passes_ + settled_origins_.lower_bound(origin));
  }

  /// O(log n).
  int position_of(int value) {
    if (value <= passes_) return value - 1;
    if (!is_settled(origin_of_[value])) return origin_of_[value] + passes_;
    return settled_origins_.at(settled_values_.lower_bound(value) - passes_) + passes_;
  }

  void check_invariants() const {
    settled_origins_.check_invariants();
    settled_values_.check_invariants();
  }

 private:
  static constexpr int none = -1;

  /// Inserts `key` in order and returns how many keys are smaller.
  static int add(Set& set, int key) {
    const int rank = set.lower_bound(key);
    set.insert(rank, key);
    return rank;
  }

  int size() const { return static_cast<int>(initial_.size()); }
  bool is_settled(int origin) const { return smaller_after_[origin] < passes_; }

  std::vector<int> initial_;        ///< By origin.
  std::vector<int> origin_of_;      ///< By value.
  std::vector<int> smaller_after_;  ///< By origin.
  // For each pass, a linked list of the origins that it settles.
  std::vector<int> first_to_settle_;
  std::vector<int> next_to_settle_;
  Set settled_origins_;
  Set settled_values_;
  int passes_ = 0;
};

}  // namespace internal

/// Online, O((n + q) log n).
template <template <class, class> class Tree, Checks checks = Checks::off>
std::string solve_bubble(std::string_view input) {
  enum Operation { pass = 1, value_at = 2, position_of = 3 };

  internal::Reader in(input);
  internal::Writer out;
  std::vector<int> initial(in.read_int());
  const int operation_count = in.read_int();
  for (int& value : initial) value = in.read_int();

  internal::BubblePasses<Tree<int, NoSummary>> permutation(std::move(initial));
  for (int remaining = operation_count; remaining > 0; --remaining) {
    const int operation = in.read_int();
    if (operation == pass) {
      permutation.pass();
    } else if (operation == value_at) {
      out.write(permutation.at(in.read_int() - 1));
    } else {
      out.write(permutation.position_of(in.read_int()) + 1);
    }
    if constexpr (checks == Checks::on) permutation.check_invariants();
  }
  return std::move(out).finish();
}

}  // namespace lockstep
