// The one interface of Treap and SplayTree: a sequence whose ranges can be rearranged and
// summarised. Positions count from 0 and ranges are half-open.
//
// Each node holds a slice of several values, which keeps the tree shallow and in cache. Operations
// cut slices and never merge them; once there are too many, the sequence is repacked in O(n). That
// takes Ω(n / slice_length) operations or Ω(n) erased values, so it adds O(slice_length) to each,
// amortised.
//
// "O(log n)" below is therefore amortised, and for the treap also expected.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/invariants.hpp"
#include "lockstep/internal/walks.hpp"

namespace lockstep {

/// `Value` must be default-constructible and copyable; summaries.hpp describes `Summary`.
/// `Balance` decides the tree's shape: see treap.hpp and splay_tree.hpp.
/// Lookups may reshape the tree, so they are not const. A moved-from sequence may only be assigned
/// to or destroyed.
template <class Value, class Summary, class Balance>
class Sequence {
 public:
  static constexpr int default_slice_length = 64;

  Sequence() = default;

  /// Holds `values`, at most `slice_length` to a node. With 1 this is the textbook tree.
  /// Requires slice_length >= 1. O(n).
  explicit Sequence(std::vector<Value> values, int slice_length = default_slice_length)
      : slice_length_(slice_length) {
    assert(slice_length >= 1);
    pack(values);
  }

  /// The number of values. O(1).
  int size() const { return forest_[root_].size; }

  /// The value at `position`. Requires 0 <= position < size(). O(log n).
  Value at(int position) {
    assert(0 <= position && position < size());
    const auto [slot, path] = internal::find_slot(forest_, root_, position);
    root_ = balance_.after_lookup(forest_, root_, path);
    return forest_.slots()[slot];
  }

  /// The position of `value`. Requires that it is present, and that the values are distinct
  /// non-negative integers. O(log n), and memory for an int per number up to the largest value.
  int position_of(Value value) {
    static_assert(std::is_integral_v<Value>, "position_of() looks values up in an array");
    index_new_slots();
    const auto key = static_cast<std::size_t>(value);
    assert(key < slot_of_.size() && is_held_in(slot_of_[key], value));
    const auto [position, path] = internal::find_position(forest_, slot_of_[key]);
    root_ = balance_.after_lookup(forest_, root_, path);
    return position;
  }

  /// The number of values less than `key`, which is where inserting it keeps the order.
  /// Requires the values to be sorted, which is not asserted. O(log n).
  int lower_bound(const Value& key) {
    const auto [count, path] = internal::count_less(forest_, root_, key);
    root_ = balance_.after_lookup(forest_, root_, path);
    return count;
  }

  /// The summary of [first, last), or Summary{} if that is empty.
  /// Requires 0 <= first <= last <= size(). O(log n).
  Summary summarize(int first, int last) {
    return edit_range(first, last, [](NodeId range) { return range; });
  }

  /// Reverses [first, last) and returns its summary. An empty range changes nothing.
  /// Requires 0 <= first <= last <= size(). O(log n).
  Summary reverse(int first, int last) {
    return edit_range(first, last, [this](NodeId range) {
      forest_.flip(range);
      return range;
    });
  }

  /// Swaps [first, middle) with [middle, last), as std::rotate does, and returns the summary of
  /// both together. Requires 0 <= first <= middle <= last <= size(). O(log n).
  Summary rotate(int first, int middle, int last) {
    assert(first <= middle && middle <= last);
    return edit_range(first, last, [this, count = middle - first](NodeId range) {
      const auto [front, back] = split(range, count);
      return join(back, front);
    });
  }

  /// Moves the value at `from` so that it ends up at `to`; those in between shift by one.
  /// Requires 0 <= from, to < size(). O(log n).
  void move(int from, int to) {
    assert(0 <= from && from < size());
    assert(0 <= to && to < size());
    if (from < to) rotate(from, from + 1, to + 1);
    if (to < from) rotate(to, from, from + 1);
  }

  /// Inserts `value` so that it ends up at `position`. Requires 0 <= position <= size(). O(log n).
  void insert(int position, Value value) {
    assert(0 <= position && position <= size());
    repack_if_fragmented();
    const auto [before, after] = split(root_, position);
    const NodeId node = forest_.add_value(std::move(value));
    balance_.adopt(forest_, node);
    root_ = join(before, join(node, after));
  }

  /// Removes [first, last) and returns its summary. The values are destroyed at a later repack.
  /// Requires 0 <= first <= last <= size(). O(log n + last - first).
  Summary erase(int first, int last) {
    return edit_range(first, last, [this](NodeId range) {
      forest_.discard(range);
      return internal::nil;
    });
  }

  /// All the values, in order. O(n).
  std::vector<Value> to_vector() {
    std::vector<Value> values;
    internal::flatten(forest_, root_, values);
    return values;
  }

  /// Throws std::logic_error, naming the invariant, if the structure is inconsistent. O(n).
  void check_invariants() const {
    internal::check_tree(forest_, root_);
    balance_.check_invariants(forest_);
    if constexpr (std::is_integral_v<Value>) {
      for (int slot = 0; slot < indexed_slots_; ++slot) {
        internal::require(forest_.is_discarded(slot) || slot_of_[forest_.slots()[slot]] == slot,
                          "a value knows its slot");
      }
    }
  }

 private:
  using NodeId = internal::NodeId;

  static constexpr int no_slot = -1;
  /// Repack at this many times the nodes of a packed tree: more means deeper trees, fewer means
  /// more repacking.
  static constexpr int max_fragmentation = 4;
  /// Without these, a short sequence would repack on every operation.
  static constexpr int spare_nodes = 16;

  /// Cuts out [first, last), puts `edit(range)` in its place, and returns the range's summary.
  template <class Edit>
  Summary edit_range(int first, int last, Edit edit) {
    assert(0 <= first && first <= last && last <= size());
    repack_if_fragmented();
    // Cut the far end first, so that `first` needs no adjusting.
    const auto [head, after] = split(root_, last);
    const auto [before, range] = split(head, first);
    const Summary summary = forest_[range].summary;
    root_ = join(before, join(edit(range), after));
    return summary;
  }

  std::pair<NodeId, NodeId> split(NodeId root, int count) {
    if (count == 0) return {internal::nil, root};
    if (count == forest_[root].size) return {root, internal::nil};
    return balance_.split(forest_, root, count);
  }

  NodeId join(NodeId front, NodeId back) {
    if (front == internal::nil) return back;
    if (back == internal::nil) return front;
    return balance_.join(forest_, front, back);
  }

  void pack(std::vector<Value>& values) {
    forest_.reset(values, slice_length_);
    root_ = balance_.build(forest_);
    indexed_slots_ = 0;
  }

  void repack_if_fragmented() {
    const std::int64_t nodes = forest_.node_count() - spare_nodes;
    if (nodes * slice_length_ <= std::int64_t{size()} * max_fragmentation) return;
    internal::flatten(forest_, root_, spare_buffer_);
    pack(spare_buffer_);
  }

  /// An entry of the index may be left from before an erasure or a repack, so being set proves
  /// nothing.
  bool is_held_in(int slot, const Value& value) const {
    return internal::is_index(slot, forest_.slot_count()) && !forest_.is_discarded(slot) &&
           forest_.slots()[slot] == value;
  }

  /// The index is built on demand, so that only callers of position_of() pay for it.
  void index_new_slots() {
    const std::vector<Value>& slots = forest_.slots();
    const int count = forest_.slot_count();
    for (int slot = indexed_slots_; slot < count; ++slot) {
      if (forest_.is_discarded(slot)) continue;
      assert(slots[slot] >= 0);
      const auto key = static_cast<std::size_t>(slots[slot]);
      if (key >= slot_of_.size()) slot_of_.resize(2 * key + 1, no_slot);
      assert(slot_of_[key] >= slot || !is_held_in(slot_of_[key], slots[slot]));
      slot_of_[key] = slot;
    }
    indexed_slots_ = count;
  }

  internal::Forest<Value, Summary, typename Balance::NodeFields> forest_;
  Balance balance_;
  NodeId root_ = internal::nil;
  int slice_length_ = default_slice_length;
  std::vector<Value> spare_buffer_;  ///< Kept between repacks to save allocating it.
  std::vector<int> slot_of_;         ///< By value; right for the first `indexed_slots_` slots.
  int indexed_slots_ = 0;
};

}  // namespace lockstep
