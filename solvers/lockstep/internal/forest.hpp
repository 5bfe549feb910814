// The nodes that the treap and the splay tree share, and the steps on them that ignore balance.
//
// Values live in the slots of one buffer. A node owns a slice of consecutive slots, so cutting a
// node in two moves no value. A subtree reads as: left subtree, slice (from its end if `backward`),
// right subtree; and all of that in reverse if `flipped`.
//
// A node's summary is that of its subtree with the node's own reversal and action done. Those are
// pending for its slice and its children. A slice's action reaches the slots only at a repack.
//
// Push a node before changing its children or slice, and pull it afterwards.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <type_traits>
#include <utility>
#include <vector>

#include "lockstep/actions.hpp"
#include "lockstep/internal/reversible.hpp"

namespace lockstep::internal {

using NodeId = int;

/// The empty tree. It is a real node of size 0, which spares every step a branch: its links and
/// flags may be overwritten freely and mean nothing.
inline constexpr NodeId nil = 0;

/// Sides are array indices, so that choosing one takes no branch either.
inline constexpr int left = 0;
inline constexpr int right = 1;
constexpr int opposite(int side) { return side ^ 1; }
constexpr int right_if(bool condition) { return condition ? right : left; }

/// Whether 0 <= index < count, in one comparison.
constexpr bool is_index(int index, int count) {
  return static_cast<unsigned>(index) < static_cast<unsigned>(count);
}

/// Where `index` lands when `count` items are reversed, if they are.
constexpr int mirror_if(bool reversed, int index, int count) {
  return index + reversed * (count - 1 - 2 * index);
}

/// `summary` with `count` more values after it. A summary may have a quicker overload.
template <class Summary, class Iterator>
Summary add_values(Summary summary, Iterator values, int count) {
  for (int index = 0; index < count; ++index) summary = summary + Summary::of(values[index]);
  return summary;
}

template <class Action>
struct ActionFields {
  Action slice_action{};  ///< Turns what the slots hold into the slice's values.
  Action pending{};
  bool is_pending = false;  ///< If not, `pending` changes nothing.
};
template <>
struct ActionFields<NoAction> {};

/// `Extra` holds the fields that a balancing scheme adds to each node.
template <class Value, class Summary, class Extra, class Action = NoAction>
class Forest {
 public:
  static constexpr bool has_action = !std::is_same_v<Action, NoAction>;
  /// Whether slots know their nodes, which serves only to find integers by value.
  static constexpr bool has_owners = std::is_integral_v<Value> && !has_action;
  using NodeAction = Action;
  using NodeSummary = Reversible<Summary>;

  /// Aligned so that a node with no summary, or with MinMaxSum, lies within one cache line.
  struct alignas(std::is_empty_v<Summary> ? 32 : 64) Node : Extra, ActionFields<Action> {
    std::array<NodeId, 2> child{nil, nil};
    NodeId parent = nil;
    int size = 0;  ///< Values in the subtree.
    int first_slot = 0;
    int length = 0;  ///< Values in the slice; at least 1 unless discarded.
    bool backward = false;
    bool flipped = false;
    NodeSummary slice_summary{};
    NodeSummary summary{};  ///< Of the subtree.
  };

  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }

  /// Nodes are numbered 1..node_count().
  int node_count() const { return static_cast<int>(nodes_.size()) - 1; }
  /// In all the trees together.
  int value_count() const { return value_count_; }
  const std::vector<Value>& slots() const { return slots_; }
  int slot_count() const { return static_cast<int>(slots_.size()); }
  /// These two require `has_owners`.
  NodeId owner(int slot) const { return owners_[slot]; }
  bool is_discarded(int slot) const { return owners_[slot] == nil; }

  /// Starts afresh with no nodes, and with `values` in the slots. Leaves the previous buffer in
  /// `values`, for reuse.
  void reset(std::vector<Value>& values) {
    slots_.swap(values);
    fit_owners();
    nodes_.resize(1);
    value_count_ = 0;
  }

  /// Adds `count` slots for the caller to fill, and returns the first.
  typename std::vector<Value>::iterator add_slots(int count) {
    slots_.resize(slots_.size() + count);
    fit_owners();
    return slots_.end() - count;
  }

  /// Adds unlinked nodes for `count` slots, in order and `slice_length` to a node. O(count).
  void add_slices(int first_slot, int count, int slice_length) {
    value_count_ += count;
    for (int done = 0; done < count; done += slice_length) {
      summarize_leaf(add_node(first_slot + done, std::min(slice_length, count - done)));
    }
  }

  /// Returns a new unlinked node that holds `value`. Invalidates references to nodes.
  NodeId add_value(Value value) {
    slots_.push_back(std::move(value));
    fit_owners();
    add_slices(slot_count() - 1, 1, 1);
    return node_count();
  }

  /// Keeps the first `kept` values of a pushed node's slice, and returns a new unlinked node with
  /// the rest. Invalidates references to nodes. O(length).
  NodeId cut(NodeId id, int kept) {
    Node& node = nodes_[id];
    assert(!node.flipped && 0 < kept && kept < node.length);
    const bool backward = node.backward;
    const int rest = node.length - kept;
    const int rest_slot = backward ? node.first_slot : node.first_slot + kept;
    if (backward) node.first_slot += rest;
    node.length = kept;
    node.slice_summary = summarize_slice(node);
    Node& tail = add_node(rest_slot, rest);
    tail.backward = backward;
    if constexpr (has_action) tail.slice_action = nodes_[id].slice_action;
    summarize_leaf(tail);
    return node_count();
  }

  /// Empties the nodes of an unlinked tree. They and their slots lie unused until `reset`. O(size).
  void discard(NodeId root) {
    value_count_ -= nodes_[root].size;
    for (NodeId id = root; id != nil;) {
      Node& node = nodes_[id];
      NodeId next = std::exchange(node.child[right_if(node.child[left] == nil)], nil);
      if (next == nil) {
        if (id != root) next = node.parent;
        set_owner(node.first_slot, node.length, nil);
        node = Node{};
      }
      id = next;
    }
  }

  /// Either node may be nil.
  void link(NodeId parent, int side, NodeId child) {
    nodes_[parent].child[side] = child;
    nodes_[child].parent = parent;
  }

  /// Reverses a subtree, lazily.
  void flip(NodeId id, bool condition = true) {
    nodes_[id].flipped ^= condition;
    reverse_if(condition, nodes_[id].summary);
  }

  /// Acts on a subtree, lazily.
  void apply(NodeId id, const Action& action) {
    if (id == nil) return;
    Node& node = nodes_[id];
    act_on(action, node.summary, node.size);
    node.pending = action * node.pending;
    node.is_pending = true;
  }

  /// Hands what is pending down to the slice and the children. It does not branch on `flipped`,
  /// which random reversals make unpredictable.
  void push(NodeId id) {
    Node& node = nodes_[id];
    const bool flipped = node.flipped;
    const NodeId first = node.child[right_if(flipped)];
    const NodeId second = node.child[right_if(!flipped)];
    node.child = {first, second};
    node.backward ^= flipped;
    node.flipped = false;
    reverse_if(flipped, node.slice_summary);
    flip(first, flipped);
    flip(second, flipped);
    if constexpr (has_action) {
      if (node.is_pending) push_action(node);
    }
  }

  /// Recomputes a pushed node's size and summary from its children.
  void pull(NodeId id) {
    Node& node = nodes_[id];
    const Node& first = nodes_[node.child[left]];
    const Node& second = nodes_[node.child[right]];
    node.size = first.size + node.length + second.size;
    node.summary = first.summary + node.slice_summary + second.summary;
  }

  int left_size(const Node& node) const { return nodes_[node.child[left]].size; }

  /// The value `offset` slots into a node's slice, ignoring what is pending. It is a reference if
  /// there is one to be had.
  decltype(auto) slot_value(const Node& node, int offset) const {
    if constexpr (has_action) {
      return static_cast<Value>(node.slice_action(slots_[node.first_slot + offset]));
    } else {
      return slots_[node.first_slot + offset];
    }
  }

  /// The same, `offset` places into the slice as it reads.
  decltype(auto) slice_value(const Node& node, int offset) const {
    return slot_value(node, mirror_if(node.backward, offset, node.length));
  }

  /// What a node's `slice_summary` should be. O(length).
  NodeSummary summarize_slice(const Node& node) const {
    return summarize_slots(node, node.first_slot, node.length);
  }

  /// The summary of `length` >= 1 values from `offset` places into a slice as it reads, ignoring
  /// what is pending. O(length), or O(1) for the whole slice.
  NodeSummary summarize_part(const Node& node, int offset, int length) const {
    if (length == node.length) return node.slice_summary;
    const int skipped = node.backward ? node.length - offset - length : offset;
    return summarize_slots(node, node.first_slot + skipped, length);
  }

 private:
  NodeSummary summarize_slots(const Node& node, int first_slot, int length) const {
    NodeSummary summary = add_values(NodeSummary{}, slots_.begin() + first_slot, length);
    reverse_if(node.backward, summary);
    if constexpr (has_action) act_on(node.slice_action, summary, length);
    return summary;
  }

  void set_owner(int first_slot, int length, NodeId id) {
    if constexpr (has_owners) std::fill_n(owners_.begin() + first_slot, length, id);
  }

  void fit_owners() {
    if constexpr (has_owners) owners_.resize(slots_.size());
  }

  /// The caller must summarize it.
  Node& add_node(int first_slot, int length) {
    Node& node = nodes_.emplace_back();
    node.first_slot = first_slot;
    node.size = node.length = length;
    set_owner(first_slot, length, node_count());
    return node;
  }

  void summarize_leaf(Node& node) const {
    node.summary = node.slice_summary = summarize_slice(node);
  }

  void push_action(Node& node) {
    const Action action = std::exchange(node.pending, Action{});
    node.is_pending = false;
    node.slice_action = action * node.slice_action;
    act_on(action, node.slice_summary, node.length);
    apply(node.child[left], action);
    apply(node.child[right], action);
  }

  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::vector<Value> slots_;
  std::vector<NodeId> owners_;  ///< By slot.
  int value_count_ = 0;
};

}  // namespace lockstep::internal
