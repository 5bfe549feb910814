// An implicit treap (Seidel and Aragon): a tree in sequence order that is also a max-heap on
// random priorities, and so has expected depth O(log n). Its methods are in sequence.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/invariants.hpp"
#include "lockstep/internal/walks.hpp"
#include "lockstep/sequence.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {
namespace internal {

class TreapBalance {
 public:
  struct NodeFields {
    std::uint32_t priority = 0;
  };

  /// Prepares a new node for joining a tree.
  template <class Forest>
  void adopt(Forest& forest, NodeId id) {
    // Knuth's 64-bit linear congruential generator, of which only the high bits are good.
    random_state_ = random_state_ * 6364136223846793005U + 1442695040888963407U;
    forest[id].priority = static_cast<std::uint32_t>(random_state_ >> 32);
  }

  /// Links the new nodes [first, last) in order, and returns the root. O(last - first).
  template <class Forest>
  NodeId build(Forest& forest, NodeId first, NodeId last) {
    NodeId spine_end = nil;
    for (NodeId id = first; id < last; spine_end = id++) extend_spine(forest, spine_end, right, id);
    return pull_to_root(forest, spine_end);
  }

  /// Splits a tree after `count` values. Requires 0 < count < its size.
  template <class Forest>
  std::pair<NodeId, NodeId> split(Forest& forest, NodeId root, int count) {
    // Each node on the search path goes to the end of one half's inner spine: the edge of that
    // half which faces the cut. A cut inside a slice leaves a `tail`, which starts the right half.
    std::array<NodeId, 2> spine_end{nil, nil};
    NodeId tail = nil;
    for (NodeId id = root; id != nil;) {
      forest.push(id);
      const int left_size = forest.left_size(forest[id]);
      const int kept = count - left_size;
      if (is_index(kept - 1, forest[id].length - 1)) tail = forest.cut(id, kept);
      const int half = right_if(kept <= 0);
      const int inward = opposite(half);
      forest.link(spine_end[half], inward, id);
      spine_end[half] = id;
      count -= inward * (left_size + forest[id].length);
      id = forest[id].child[inward];
    }
    forest.link(spine_end[left], right, nil);
    forest.link(spine_end[right], left, nil);
    if (tail != nil) {
      extend_spine(forest, spine_end[right], left, tail);
      spine_end[right] = tail;
    }
    return {pull_to_root(forest, spine_end[left]), pull_to_root(forest, spine_end[right])};
  }

  /// Concatenates two trees, neither of them empty, by zipping their inner spines together.
  template <class Forest>
  NodeId join(Forest& forest, NodeId front, NodeId back) {
    const NodeId root = forest[back].priority > forest[front].priority ? back : front;
    std::array<NodeId, 2> rest{front, back};
    NodeId parent = nil;
    int inward = left;
    while (rest[left] != nil && rest[right] != nil) {
      const int half = right_if(forest[rest[right]].priority > forest[rest[left]].priority);
      const NodeId id = rest[half];
      forest.push(id);
      forest.link(parent, inward, id);
      parent = id;
      inward = opposite(half);
      // The node gains all that is left of the other tree, so no second pass has to pull it.
      auto& node = forest[id];
      const auto& gained = forest[rest[inward]];
      node.size += gained.size;
      node.summary = extended(node.summary, gained.summary, half == left);
      rest[half] = node.child[inward];
    }
    forest.link(parent, inward, rest[inward]);
    return root;
  }

  /// Returns the root: lookups leave a treap as it is.
  template <class Forest>
  NodeId after_lookup(Forest& /*forest*/, NodeId root, Path /*path*/) {
    return root;
  }

  template <class Forest>
  void check_invariants(const Forest& forest) const {
    for (NodeId id = 1; id <= forest.node_count(); ++id) {
      const NodeId parent = forest[id].parent;
      require(parent == nil || forest[parent].priority >= forest[id].priority,
              "priorities form a heap");
    }
  }

 private:
  /// Makes new node `id` the outermost on `side` of the tree whose spine on that side ends at
  /// `spine_end`. The caller must pull `id` and its ancestors. Expected O(1).
  template <class Forest>
  void extend_spine(Forest& forest, NodeId spine_end, int side, NodeId id) {
    adopt(forest, id);
    NodeId below = nil;
    NodeId above = spine_end;
    while (above != nil && forest[above].priority < forest[id].priority) {
      forest.pull(above);
      below = above;
      above = forest[above].parent;
    }
    forest.link(id, opposite(side), below);
    forest.link(above, side, id);
  }

  /// Pulls a node and its ancestors, and returns the last of them.
  template <class Forest>
  static NodeId pull_to_root(Forest& forest, NodeId id) {
    NodeId root = nil;
    for (; id != nil; id = forest[id].parent) {
      forest.pull(id);
      root = id;
    }
    return root;
  }

  /// The seed is fixed, so that a failure reproduces.
  std::uint64_t random_state_ = 0x9E3779B97F4A7C15U;
};

}  // namespace internal

template <class Value, class Summary = NoSummary, class Action = NoAction>
using Treap = Sequence<Value, Summary, internal::TreapBalance, Action>;

}  // namespace lockstep
