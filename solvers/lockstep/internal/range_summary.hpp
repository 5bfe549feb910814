// Summarises a range without cutting it out of its tree, which would cost nodes and pushes.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/reversible.hpp"
#include "lockstep/internal/walks.hpp"

namespace lockstep::internal {

/// The summary of the `count` values at one `side` of a subtree. It carries what is pending down
/// with it instead of pushing, and lengthens `path` by the edges that it walks. O(depth + length).
template <class Forest>
auto summarize_end(const Forest& forest, NodeId id, int side, int count, Path& path) {
  typename Forest::NodeSummary taken{};
  [[maybe_unused]] typename Forest::NodeAction pending{};
  bool mirrored = false;
  for (; count > 0; ++path.length) {
    const auto& node = forest[id];
    mirrored ^= node.flipped;
    if constexpr (Forest::has_action) pending = pending * node.pending;
    const int near_side = mirrored ? opposite(side) : side;
    const auto& nearer = forest[node.child[near_side]];
    if (count <= nearer.size) {
      id = node.child[near_side];
      continue;
    }
    const int length = std::min(count - nearer.size, node.length);
    const int offset = near_side == left ? 0 : node.length - length;
    auto piece =
        extended(nearer.summary, forest.summarize_part(node, offset, length), near_side == left);
    reverse_if(mirrored, piece);
    if constexpr (Forest::has_action) act_on(pending, piece, nearer.size + length);
    taken = extended(taken, piece, side == left);
    count -= nearer.size + length;
    id = node.child[opposite(near_side)];
  }
  return taken;
}

/// The summary of [first, last), and the paths to its two ends. Requires first < last.
/// O(depth + length).
template <class Forest>
std::pair<typename Forest::NodeSummary, std::array<Path, 2>> summarize_range(Forest& forest,
                                                                             NodeId root, int first,
                                                                             int last) {
  std::array<Path, 2> paths{Path{0, first}, Path{0, last - 1}};
  // Down to the highest slice that the range meets.
  for (NodeId id = root;; paths[right].length = ++paths[left].length) {
    if (last - first == forest[id].size) return {forest[id].summary, paths};
    forest.push(id);
    const auto& node = forest[id];
    const int slice_first = forest.left_size(node);
    const int slice_last = slice_first + node.length;
    if (first < slice_last && slice_first < last) {
      const int offset = std::max(first - slice_first, 0);
      const int length = std::min(last, slice_last) - slice_first - offset;
      const auto before =
          summarize_end(forest, node.child[left], right, slice_first - first, paths[left]);
      const auto after =
          summarize_end(forest, node.child[right], left, last - slice_last, paths[right]);
      return {before + forest.summarize_part(node, offset, length) + after, paths};
    }
    const int side = right_if(first >= slice_last);
    first -= side * slice_last;
    last -= side * slice_last;
    id = node.child[side];
  }
}

}  // namespace lockstep::internal
