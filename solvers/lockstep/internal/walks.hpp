// Walks through a tree of a Forest that leave its shape alone. None of them recurses.
#pragma once

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "lockstep/internal/forest.hpp"

namespace lockstep::internal {

/// How far a lookup went, so that a splay tree can repair a long path.
struct Path {
  int length = 0;        ///< In edges.
  int end_position = 0;  ///< A position held by the deepest node visited.
};

/// A slice as the whole sequence sees it.
struct FoundSlice {
  NodeId node = nil;
  int first = 0;  ///< Its first position.
  int length = 0;
  bool backward = false;  ///< Whether its slots read from their end.
};

/// The slice that holds `position`, with no action pending for it. Without actions it writes
/// nothing, and mirrors the position instead of pushing. O(depth).
template <class Forest>
std::pair<FoundSlice, Path> find_slice(Forest& forest, NodeId root, int position) {
  Path path{0, position};
  bool mirrored = false;
  for (NodeId id = root;; ++path.length) {
    if constexpr (Forest::has_action) forest.push(id);
    const auto& node = forest[id];
    mirrored ^= node.flipped;
    position = mirror_if(node.flipped, position, node.size);
    const int offset = position - forest.left_size(node);
    if (is_index(offset, node.length)) {
      const int first = path.end_position - mirror_if(mirrored, offset, node.length);
      return {{id, first, node.length, mirrored != node.backward}, path};
    }
    const int side = right_if(offset > 0);
    position -= side * (forest.left_size(node) + node.length);
    id = node.child[side];
  }
}

/// O(depth).
template <class Forest>
NodeId root_of(const Forest& forest, NodeId id) {
  while (forest[id].parent != nil) id = forest[id].parent;
  return id;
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

/// How many values can be taken from one `side` of a tree while their summary `holds`.
/// O(depth + length).
template <class Summary, class Forest, class Predicate>
std::pair<int, Path> count_while(Forest& forest, NodeId root, int side, Predicate& holds) {
  Summary taken{};
  int count = 0;
  const auto try_taking = [&](const Summary& more, int length) {
    Summary both = extended(taken, more, side == left);
    if (!holds(std::as_const(both))) return false;
    taken = std::move(both);
    count += length;
    return true;
  };
  Path path{-1, 0};
  for (NodeId id = root; id != nil;) {
    forest.push(id);
    const auto& node = forest[id];
    const auto& nearer = forest[node.child[side]];
    path = {path.length + 1, mirror_if(side == right, count + nearer.size, forest[root].size)};
    if (!try_taking(forwards(nearer.summary), nearer.size)) {
      id = node.child[side];
    } else if (try_taking(forwards(node.slice_summary), node.length)) {
      id = node.child[opposite(side)];
    } else {
      for (int step = 0; step < node.length; ++step) {
        const int offset = mirror_if(side == right, step, node.length);
        if (!try_taking(Summary::of(forest.slice_value(node, offset)), 1)) break;
      }
      break;
    }
  }
  return {count, path};
}

/// Writes the values of a tree to `out`, in order, and returns their end. O(n).
template <class Forest, class Iterator>
Iterator flatten(Forest& forest, NodeId root, Iterator out) {
  using Value = typename std::iterator_traits<Iterator>::value_type;
  std::vector<NodeId> waiting;  // Ancestors whose slice is still to come.
  for (NodeId id = root; id != nil || !waiting.empty();) {
    for (; id != nil; id = forest[id].child[left]) {
      forest.push(id);
      waiting.push_back(id);
    }
    const auto& node = forest[waiting.back()];
    waiting.pop_back();
    const auto slice = forest.slots().begin() + node.first_slot;
    const auto end = slice + node.length;
    if constexpr (Forest::has_action) {
      const auto act = [action = node.slice_action](const Value& value) { return action(value); };
      out = node.backward
                ? std::transform(std::reverse_iterator(end), std::reverse_iterator(slice), out, act)
                : std::transform(slice, end, out, act);
    } else {
      out = node.backward ? std::reverse_copy(slice, end, out) : std::copy(slice, end, out);
    }
    id = node.child[right];
  }
  return out;
}

}  // namespace lockstep::internal
