#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/require.hpp"

namespace lockstep::internal {

/// The slot of each value of a forest that holds distinct non-negative integers. It catches up with
/// the forest on demand, so that only those who look values up pay for it.
class ValueIndex {
 public:
  /// To be called when the forest's values have changed slots. O(1).
  void forget() { indexed_slots_ = 0; }

  /// Requires that `value` is present. O(1) and the slots added since the last call.
  template <class Forest, class Value>
  int slot_of(const Forest& forest, Value value) {
    index_new_slots(forest);
    const auto key = static_cast<std::size_t>(value);
    assert(key < slot_of_.size() && holds(forest, slot_of_[key], value));
    return slot_of_[key];
  }

  template <class Forest>
  void check_invariants(const Forest& forest) const {
    for (int slot = 0; slot < indexed_slots_; ++slot) {
      require(forest.is_discarded(slot) || slot_of_[forest.slots()[slot]] == slot,
              "a value knows its slot");
    }
  }

 private:
  static constexpr int no_slot = -1;

  /// An entry may be left from before an erasure or a repack, so being set proves nothing.
  template <class Forest, class Value>
  static bool holds(const Forest& forest, int slot, const Value& value) {
    return is_index(slot, forest.slot_count()) && !forest.is_discarded(slot) &&
           forest.slots()[slot] == value;
  }

  template <class Forest>
  void index_new_slots(const Forest& forest) {
    const auto& slots = forest.slots();
    const int count = forest.slot_count();
    for (int slot = indexed_slots_; slot < count; ++slot) {
      if (forest.is_discarded(slot)) continue;
      assert(slots[slot] >= 0);
      const auto key = static_cast<std::size_t>(slots[slot]);
      if (key >= slot_of_.size()) slot_of_.resize(2 * key + 1, no_slot);
      assert(slot_of_[key] >= slot || !holds(forest, slot_of_[key], slots[slot]));
      slot_of_[key] = slot;
    }
    indexed_slots_ = count;
  }

  std::vector<int> slot_of_;  ///< By value; right for the first `indexed_slots_` slots.
  int indexed_slots_ = 0;
};

}  // namespace lockstep::internal
