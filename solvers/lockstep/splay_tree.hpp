// An implicit splay tree (Sleator and Tarjan): every long search rotates its target to the root,
// which makes operations amortised O(log n). Its methods are in sequence.hpp.
#pragma once

#include <cassert>
#include <limits>
#include <utility>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/walks.hpp"
#include "lockstep/sequence.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {
namespace internal {

class SplayBalance {
 public:
  struct NodeFields {};

  /// A new node needs no preparing.
  template <class Forest>
  void adopt(Forest& /*forest*/, NodeId /*id*/) {}

  /// Links the new nodes [first, last) in order, and returns the root. O(last - first).
  /// Recurses to depth log2(last - first).
  template <class Forest>
  NodeId build(Forest& forest, NodeId first, NodeId last) {
    if (first == last) return nil;
    const NodeId middle = first + (last - first) / 2;
    forest.link(middle, left, build(forest, first, middle));
    forest.link(middle, right, build(forest, middle + 1, last));
    forest.pull(middle);
    return middle;
  }

  /// Splits a tree after `count` values. Requires 0 < count < its size.
  template <class Forest>
  std::pair<NodeId, NodeId> split(Forest& forest, NodeId root, int count) {
    const NodeId front = splay_at(forest, root, count - 1);
    const int kept = count - forest.left_size(forest[front]);
    NodeId back = forest[front].child[right];
    if (kept < forest[front].length) {
      const NodeId tail = forest.cut(front, kept);
      forest.link(tail, right, back);
      forest.pull(tail);
      back = tail;
    }
    forest[back].parent = nil;
    forest[front].child[right] = nil;
    forest.pull(front);
    return {front, back};
  }

  /// Concatenates two trees, neither of them empty.
  template <class Forest>
  NodeId join(Forest& forest, NodeId front, NodeId back) {
    // A split often leaves the first node of `back` at its root, and then nothing needs splaying.
    forest.push(back);
    if (forest[back].child[left] == nil) {
      forest.link(back, left, front);
      forest.pull(back);
      return back;
    }
    const NodeId root = splay_at(forest, front, forest[front].size - 1);
    forest.link(root, right, back);
    forest.pull(root);
    return root;
  }

  /// Splays the end of a lookup's path if that was long, and returns the root. A path of O(log n)
  /// edges is within the bound as it is, and reading it costs far less than rotating it.
  template <class Forest>
  NodeId after_lookup(Forest& forest, NodeId root, Path path) {
    if (root == nil || !is_long(path, forest.node_count())) return root;
    return splay_at(forest, root, path.end_position);
  }

  /// Any shape is a valid splay tree.
  template <class Forest>
  void check_invariants(const Forest& /*forest*/) const {}

 private:
  /// Whether a path has more than about 2 log2(node_count) edges.
  static bool is_long(Path path, int node_count) {
    const int half = path.length / 2;
    return half >= std::numeric_limits<int>::digits || (1 << half) > node_count;
  }

  /// Makes the node that holds `position` the root, pushed, and returns it.
  template <class Forest>
  static NodeId splay_at(Forest& forest, NodeId root, int position) {
    const NodeId id = push_down_to(forest, root, position);
    while (forest[id].parent != nil) {
      const NodeId parent = forest[id].parent;
      if (forest[parent].parent != nil) {
        rotate_up(forest, side_of(forest, id) == side_of(forest, parent) ? parent : id);
      }
      rotate_up(forest, id);
    }
    forest.pull(id);
    return id;
  }

  /// Returns the node that holds `position`, having pushed it and its ancestors.
  template <class Forest>
  static NodeId push_down_to(Forest& forest, NodeId root, int position) {
    for (NodeId id = root;;) {
      forest.push(id);
      const auto& node = forest[id];
      const int offset = position - forest.left_size(node);
      if (is_index(offset, node.length)) return id;
      const int side = right_if(offset > 0);
      position -= side * (forest.left_size(node) + node.length);
      id = node.child[side];
    }
  }

  /// Lifts a node above its parent. Pulls only the parent, since the node will rise further.
  template <class Forest>
  static void rotate_up(Forest& forest, NodeId id) {
    const NodeId parent = forest[id].parent;
    assert(!forest[id].flipped && !forest[parent].flipped);
    const int side = side_of(forest, id);
    forest.link(forest[parent].parent, side_of(forest, parent), id);
    forest.link(parent, side, forest[id].child[opposite(side)]);
    forest.link(id, opposite(side), parent);
    forest.pull(parent);
  }

  /// Which child of its parent a node is; arbitrary for a root.
  template <class Forest>
  static int side_of(const Forest& forest, NodeId id) {
    return right_if(forest[forest[id].parent].child[right] == id);
  }
};

}  // namespace internal

template <class Value, class Summary = NoSummary, class Action = NoAction>
using SplayTree = Sequence<Value, Summary, internal::SplayBalance, Action>;

}  // namespace lockstep
