// The nodes that the treap and the splay tree share, and the steps on them that ignore balance.
//
// Values live in the slots of one buffer. A node owns a slice of consecutive slots, so cutting a
// node in two moves no value. A subtree reads as: left subtree, slice (from its end if `backward`),
// right subtree; and all of that in reverse if `flipped`.
//
// Push a node before changing its children or slice, and pull it afterwards.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <type_traits>
#include <utility>
#include <vector>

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

/// `Extra` holds the fields that a balancing scheme adds to each node.
template <class Value, class Summary, class Extra>
class Forest {
 public:
  /// Aligned so that a node with no summary, or with MinMaxSum, lies within one cache line.
  struct alignas(std::is_empty_v<Summary> ? 32 : 64) Node : Extra {
    std::array<NodeId, 2> child{nil, nil};
    NodeId parent = nil;
    int size = 0;  ///< Values in the subtree.
    int first_slot = 0;
    int length = 0;  ///< Values in the slice; at least 1 unless discarded.
    bool backward = false;
    bool flipped = false;
    Summary slice_summary{};
    Summary summary{};  ///< Of the subtree.
  };

  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }

  /// Nodes are numbered 1..node_count().
  int node_count() const { return static_cast<int>(nodes_.size()) - 1; }
  const std::vector<Value>& slots() const { return slots_; }
  int slot_count() const { return static_cast<int>(slots_.size()); }
  NodeId owner(int slot) const { return owners_[slot]; }
  bool is_discarded(int slot) const { return owners_[slot] == nil; }

  /// Starts afresh with unlinked nodes that hold `values` in order, `slice_length` to a node.
  /// Leaves the previous buffer in `values`, for reuse. O(n).
  void reset(std::vector<Value>& values, int slice_length) {
    slots_.swap(values);
    owners_.resize(slots_.size());
    nodes_.resize(1);
    const int count = slot_count();
    for (int slot = 0; slot < count; slot += slice_length) {
      add_node(slot, std::min(slice_length, count - slot));
    }
  }

  /// Returns a new unlinked node that holds `value`. Invalidates references to nodes.
  NodeId add_value(Value value) {
    slots_.push_back(std::move(value));
    owners_.push_back(nil);
    return add_node(slot_count() - 1, 1);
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
    node.slice_summary = summarize_slots(node.first_slot, kept);
    const NodeId tail = add_node(rest_slot, rest);
    nodes_[tail].backward = backward;
    return tail;
  }

  /// Empties the nodes of an unlinked tree. They and their slots lie unused until `reset`. O(size).
  void discard(NodeId root) {
    for (std::vector<NodeId> waiting{root}; !waiting.empty();) {
      const NodeId id = waiting.back();
      waiting.pop_back();
      if (id == nil) continue;
      const Node node = std::exchange(nodes_[id], Node{});
      std::fill_n(owners_.begin() + node.first_slot, node.length, nil);
      waiting.insert(waiting.end(), node.child.begin(), node.child.end());
    }
  }

  /// Either node may be nil.
  void link(NodeId parent, int side, NodeId child) {
    nodes_[parent].child[side] = child;
    nodes_[child].parent = parent;
  }

  /// Reverses a subtree, lazily.
  void flip(NodeId id) { nodes_[id].flipped = !nodes_[id].flipped; }

  /// Hands a pending reversal down to the children. It does not branch on the flag, which random
  /// reversals make unpredictable.
  void push(NodeId id) {
    Node& node = nodes_[id];
    const bool flipped = node.flipped;
    const NodeId first = node.child[right_if(flipped)];
    const NodeId second = node.child[right_if(!flipped)];
    node.child = {first, second};
    node.backward ^= flipped;
    node.flipped = false;
    nodes_[first].flipped ^= flipped;
    nodes_[second].flipped ^= flipped;
  }

  /// Recomputes a node's size and summary from its children.
  void pull(NodeId id) {
    Node& node = nodes_[id];
    const Node& first = nodes_[node.child[left]];
    const Node& second = nodes_[node.child[right]];
    node.size = first.size + node.length + second.size;
    node.summary = first.summary + node.slice_summary + second.summary;
  }

  int left_size(const Node& node) const { return nodes_[node.child[left]].size; }

  /// The value `offset` places into a node's slice, ignoring `flipped`. The type is `const Value&`
  /// except for bool, where that would dangle.
  typename std::vector<Value>::const_reference slice_value(const Node& node, int offset) const {
    return slots_[node.first_slot + mirror_if(node.backward, offset, node.length)];
  }

  Summary summarize_slots(int first_slot, int length) const {
    Summary summary{};
    for (int slot = first_slot; slot < first_slot + length; ++slot) {
      summary = summary + Summary::of(slots_[slot]);
    }
    return summary;
  }

 private:
  NodeId add_node(int first_slot, int length) {
    Node& node = nodes_.emplace_back();
    node.first_slot = first_slot;
    node.size = node.length = length;
    node.summary = node.slice_summary = summarize_slots(first_slot, length);
    std::fill_n(owners_.begin() + first_slot, length, node_count());
    return node_count();
  }

  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::vector<Value> slots_;
  std::vector<NodeId> owners_;  ///< By slot.
};

}  // namespace lockstep::internal
