// Checks of what every tree in a Forest must satisfy between operations.
#pragma once

#include <vector>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/require.hpp"

namespace lockstep::internal {

template <class Forest>
void check_slice(const Forest& forest, NodeId id) {
  const auto& node = forest[id];
  require(node.length > 0, "no slice is empty");
  require(node.first_slot >= 0 && node.length <= forest.slot_count() - node.first_slot,
          "a slice lies within the buffer");
  if constexpr (Forest::has_owners) {
    for (int offset = 0; offset < node.length; ++offset) {
      require(forest.owner(node.first_slot + offset) == id, "a slot knows its node");
    }
  }
  require(node.slice_summary == forest.summarize_slice(node),
          "a slice's summary matches its values");
}

/// What a node's summary should be, given those of its slice and its children.
template <class Forest>
auto summarize_subtree(const Forest& forest, NodeId id) {
  const auto& node = forest[id];
  auto summary =
      forest[node.child[left]].summary + node.slice_summary + forest[node.child[right]].summary;
  reverse_if(node.flipped, summary);
  if constexpr (Forest::has_action) act_on(node.pending, summary, node.size);
  return summary;
}

/// Throws std::logic_error unless `roots` are consistent trees of all the nodes in use. O(n).
template <class Forest>
void check_trees(const Forest& forest, const std::vector<NodeId>& roots) {
  const int id_count = forest.node_count() + 1;
  require(forest[nil].size == 0 && forest[nil].length == 0 &&
              forest[nil].summary == typename Forest::NodeSummary{},
          "nil is empty");
  std::vector<NodeId> waiting;
  int held = 0;
  for (const NodeId root : roots) {
    require(is_index(root, id_count), "a link names a node");
    if (root == nil) continue;
    require(forest[root].parent == nil, "the root has no parent");
    held += forest[root].size;
    waiting.push_back(root);
  }
  require(held == forest.value_count(), "the trees hold every value");
  if constexpr (Forest::has_owners) {
    for (int slot = 0; slot < forest.slot_count(); ++slot) held -= !forest.is_discarded(slot);
    require(held == 0, "only the slots in use have owners");
  }

  int visited = 0;
  while (!waiting.empty()) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    ++visited;
    check_slice(forest, id);
    const auto& node = forest[id];
    // With the parent links checked too, no node can be reached twice, so the walk ends.
    require(node.child[left] == nil || node.child[left] != node.child[right], "siblings differ");
    for (const NodeId child : node.child) {
      if (child == nil) continue;
      require(is_index(child, id_count), "a link names a node");
      require(forest[child].parent == id, "a child knows its parent");
      waiting.push_back(child);
    }
    const auto& first = forest[node.child[left]];
    const auto& second = forest[node.child[right]];
    require(node.size == first.size + node.length + second.size, "sizes add up");
    require(node.summary == summarize_subtree(forest, id), "summaries add up");
  }
  int nodes = 0;
  for (NodeId id = 1; id < id_count; ++id) nodes += forest[id].length > 0;
  require(visited == nodes, "every node is in a tree");
}

}  // namespace lockstep::internal
