// Walks through a tree of a Forest that leave its shape alone. None of them recurses.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "lockstep/internal/forest.hpp"

namespace lockstep::internal {

/// How far a lookup went, so that a splay tree can repair a long path.
struct Path {
  int length = 0;        ///< In edges.
  int end_position = 0;  ///< A position held by the deepest node visited.
};

/// The slot of the value at `position`. Mirrors the position instead of pushing. O(depth).
template <class Forest>
std::pair<int, Path> find_slot(const Forest& forest, NodeId root, int position) {
  Path path{0, position};
  for (NodeId id = root;; ++path.length) {
    const auto& node = forest[id];
    position = mirror_if(node.flipped, position, node.size);
    const int offset = position - forest.left_size(node);
    if (is_index(offset, node.length)) {
      return {node.first_slot + mirror_if(node.backward, offset, node.length), path};
    }
    const int side = right_if(offset > 0);
    position -= side * (forest.left_size(node) + node.length);
    id = node.child[side];
  }
}

/// The position of the value in `slot`. O(depth).
template <class Forest>
std::pair<int, Path> find_position(const Forest& forest, int slot) {
  NodeId id = forest.owner(slot);
  const auto& owner = forest[id];
  int position =
      forest.left_size(owner) + mirror_if(owner.backward, slot - owner.first_slot, owner.length);
  for (int depth = 0;; ++depth) {
    const auto& node = forest[id];
    position = mirror_if(node.flipped, position, node.size);
    if (node.parent == nil) return {position, Path{depth, position}};
    const auto& parent = forest[node.parent];
    position += (parent.child[right] == id) * (parent.size - node.size);
    id = node.parent;
  }
}

/// How many values are less than `key`, in a sorted tree. O(depth + log length).
template <class Forest, class Value>
std::pair<int, Path> count_less(Forest& forest, NodeId root, const Value& key) {
  // The answer lies in the last slice that starts below the key.
  NodeId last_below = nil;
  int end_of_last_below = 0;
  Path path{-1, 0};
  for (NodeId id = root; id != nil; ++path.length) {
    forest.push(id);
    const auto& node = forest[id];
    const bool below = forest.slice_value(node, 0) < key;
    path.end_position = end_of_last_below + forest.left_size(node);
    end_of_last_below += below * (forest.left_size(node) + node.length);
    last_below = below ? id : last_below;
    id = node.child[right_if(below)];
  }
  // If no slice does, this is nil, whose length of 0 makes the answer 0.
  const auto& node = forest[last_below];
  int low = 0;
  for (int high = node.length; low < high;) {
    const int middle = (low + high) / 2;
    if (forest.slice_value(node, middle) < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return {end_of_last_below - node.length + low, path};
}

/// Replaces the contents of `values` with those of the tree, in order. O(n).
template <class Forest, class Value>
void flatten(Forest& forest, NodeId root, std::vector<Value>& values) {
  values.resize(forest[root].size);
  auto out = values.begin();
  std::vector<NodeId> waiting;  // Ancestors whose slice is still to come.
  for (NodeId id = root; id != nil || !waiting.empty();) {
    for (; id != nil; id = forest[id].child[left]) {
      forest.push(id);
      waiting.push_back(id);
    }
    const auto& node = forest[waiting.back()];
    waiting.pop_back();
    const auto slice = forest.slots().begin() + node.first_slot;
    out = node.backward ? std::reverse_copy(slice, slice + node.length, out)
                        : std::copy_n(slice, node.length, out);
    id = node.child[right];
  }
}

}  // namespace lockstep::internal
