// The one interface of Treap and SplayTree: a sequence whose ranges can be rearranged, changed and
// summarised. Positions count from 0 and ranges are half-open.
//
// Each node holds a slice of several values, which keeps the tree shallow and in cache. Slices are
// repacked now and then, so "O(log n)" below is amortised, and for the treap also expected.
#pragma once

#include <cassert>
#include <type_traits>
#include <utility>
#include <vector>

#include "lockstep/actions.hpp"
#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/position_iterator.hpp"
#include "lockstep/internal/range_summary.hpp"
#include "lockstep/internal/tree.hpp"
#include "lockstep/internal/walks.hpp"

namespace lockstep {

/// `Value` must be default-constructible and copyable; summaries.hpp describes `Summary`, and
/// actions.hpp `Action`. `Balance` decides the tree's shape: see treap.hpp and splay_tree.hpp.
/// Lookups may reshape the tree, so they are not const. A moved-from sequence may only be assigned
/// to or destroyed.
///
/// Sequences that split() or append() has connected are *related*: they share storage, so only one
/// thread at a time may use them. A copy is related to nothing.
template <class Value, class Summary, class Balance, class Action = NoAction>
class Sequence {
 public:
  using value_type = Value;
  using iterator = internal::PositionIterator<Sequence>;

  /// An action makes each node on a path dearer, so that longer slices pay if summaries are small.
  static constexpr int default_slice_length =
      std::is_same_v<Action, NoAction> || sizeof(internal::Reversible<Summary>) > 8 ? 64 : 192;

  /// Holds nothing. O(1).
  Sequence() : Sequence(std::vector<Value>()) {}

  /// Holds `values`, at most `slice_length` to a node. With 1 this is the textbook tree.
  /// Requires slice_length >= 1. O(n).
  explicit Sequence(std::vector<Value> values, int slice_length = default_slice_length)
      : tree_(std::move(values), (assert(slice_length >= 1), slice_length)) {}

  /// The number of values. O(1).
  int size() const { return tree_.size(); }

  /// The value at `position`. Requires 0 <= position < size(). O(log n), or O(1) within the slice
  /// that was read last.
  Value at(int position) {
    assert(0 <= position && position < size());
    return tree_.at(position);
  }

  /// Random-access iterators that read by at(), so that a pass costs one lookup for each slice.
  /// An iterator stands for a position, and stays valid through edits. O(1).
  iterator begin() { return {this, 0}; }
  iterator end() { return {this, size()}; }

  /// All the values, in order. O(n).
  std::vector<Value> to_vector() { return tree_.to_vector(); }

  /// The summary of [first, last), or Summary{} if that is empty.
  /// Requires 0 <= first <= last <= size(). O(log n).
  Summary summarize(int first, int last) {
    assert(0 <= first && first <= last && last <= size());
    if (first == last) return Summary{};
    const auto [summary, paths] = internal::summarize_range(forest(), tree_.root(), first, last);
    for (const internal::Path path : paths) tree_.after_lookup(path);
    return internal::forwards(summary);
  }

  /// The position of `value`. Requires that it is present, and that the values of this and all
  /// related sequences are distinct non-negative integers. Not for a sequence with an action.
  /// O(log n), and memory for an int per number up to the largest value.
  int position_of(Value value) {
    static_assert(std::is_integral_v<Value>, "position_of() looks values up in an array");
    static_assert(std::is_same_v<Action, NoAction>, "position_of() cannot follow lazy changes");
    const int slot = tree_.index().slot_of(forest(), value);
    assert(internal::root_of(forest(), forest().owner(slot)) == tree_.root());
    const auto [position, path] = internal::find_position(forest(), slot);
    tree_.after_lookup(path);
    return position;
  }

  /// The number of values less than `key`, which is where inserting it keeps the order.
  /// Requires the values to be sorted, which is not asserted. O(log n).
  int lower_bound(const Value& key) {
    const auto [count, path] = internal::count_less(forest(), tree_.root(), key);
    tree_.after_lookup(path);
    return count;
  }

  /// The largest `last` for which holds(summarize(first, last)). Requires 0 <= first <= size(),
  /// holds(Summary{}), and that once it fails for a range it fails for longer ones. `holds` may
  /// neither throw nor use this sequence. O(log n).
  template <class Predicate>
  int max_right(int first, Predicate holds) {
    return first + count_while(first, size(), internal::left, holds);
  }

  /// The smallest `first` for which holds(summarize(first, last)). Requires 0 <= last <= size(),
  /// holds(Summary{}), and that once it fails for a range it fails for longer ones. `holds` may
  /// neither throw nor use this sequence. O(log n).
  template <class Predicate>
  int min_left(int last, Predicate holds) {
    return last - count_while(0, last, internal::right, holds);
  }

  /// Replaces the value at `position`. Requires 0 <= position < size(). O(log n).
  void set(int position, Value value) {
    assert(0 <= position && position < size());
    edit_range(position, position + 1, [&](NodeId old) {
      forest().discard(old);
      return tree_.add_leaf(std::move(value));
    });
  }

  /// Replaces each value x in [first, last) with action(x). An empty range changes nothing.
  /// Requires 0 <= first <= last <= size(). O(log n).
  void apply(int first, int last, const Action& action) {
    static_assert(!std::is_same_v<Action, NoAction>, "apply() needs a tree with an Action");
    edit_range(first, last, [&](NodeId range) {
      forest().apply(range, action);
      return range;
    });
  }

  /// The same for one value. Requires 0 <= position < size(). O(log n).
  void apply(int position, const Action& action) { apply(position, position + 1, action); }

  /// Reverses [first, last) and returns the summary that it had. An empty range changes nothing.
  /// Requires 0 <= first <= last <= size(). O(log n).
  Summary reverse(int first, int last) {
    return edit_range(first, last, [this](NodeId range) {
      forest().flip(range);
      return range;
    });
  }

  /// Swaps [first, middle) with [middle, last), as std::rotate does, and returns the summary that
  /// [first, last) had. Requires 0 <= first <= middle <= last <= size(). O(log n).
  Summary rotate(int first, int middle, int last) {
    assert(first <= middle && middle <= last);
    return edit_range(first, last, [this, count = middle - first](NodeId range) {
      const auto [front, back] = tree_.split(range, count);
      return tree_.join(back, front);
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
    tree_.edit([&](NodeId root) {
      const auto [before, after] = tree_.split(root, position);
      return tree_.join(before, tree_.join(tree_.add_leaf(std::move(value)), after));
    });
  }

  /// Removes [first, last) and returns its summary. The values are destroyed at a later repack.
  /// Requires 0 <= first <= last <= size(). O(log n + last - first).
  Summary erase(int first, int last) {
    return edit_range(first, last, [this](NodeId range) {
      forest().discard(range);
      return internal::nil;
    });
  }

  /// Keeps [0, position) and returns the rest, as a related sequence.
  /// Requires 0 <= position <= size(). O(log n).
  [[nodiscard]] Sequence split(int position) {
    assert(0 <= position && position <= size());
    return Sequence(std::in_place, tree_.split_off(position));
  }

  /// Adds the values of `back` at the end; pass it with std::move, or else it is copied first.
  /// O(log n) if the two are related. If not, they and their relatives become so, for which the
  /// smaller family is copied: in all, O(log n) times for each value.
  void append(Sequence back) { tree_.append(back.tree_); }

  /// Throws std::logic_error, naming the invariant, if this or a related sequence is inconsistent.
  /// Compares summaries exactly. O(their sizes).
  void check_invariants() const { tree_.check_invariants(); }

 private:
  using NodeId = internal::NodeId;
  using Tree = internal::Tree<Value, Summary, Balance, Action>;

  Sequence(std::in_place_t /*tag*/, Tree tree) : tree_(std::move(tree)) {}

  typename Tree::Nodes& forest() { return tree_.forest(); }

  /// Cuts out [first, last), puts `edit(range)` in its place, and returns the range's summary.
  template <class Edit>
  Summary edit_range(int first, int last, Edit edit) {
    assert(0 <= first && first <= last && last <= size());
    Summary summary{};
    tree_.edit([&](NodeId root) {
      // Cut the far end first, so that `first` needs no adjusting.
      const auto [head, after] = tree_.split(root, last);
      const auto [before, range] = tree_.split(head, first);
      summary = internal::forwards(forest()[range].summary);
      return tree_.join(before, tree_.join(edit(range), after));
    });
    return summary;
  }

  /// How many values can be taken from one `side` of [first, last) while their summary `holds`.
  template <class Predicate>
  int count_while(int first, int last, int side, Predicate& holds) {
    assert(holds(Summary{}));
    int count = 0;
    edit_range(first, last, [&](NodeId range) {
      const auto [taken, path] = internal::count_while<Summary>(forest(), range, side, holds);
      count = taken;
      return tree_.balance().after_lookup(forest(), range, path);
    });
    return count;
  }

  Tree tree_;
};

}  // namespace lockstep
