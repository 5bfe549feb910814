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
  for (int offset = 0; offset < node.length; ++offset) {
    require(forest.owner(node.first_slot + offset) == id, "a slot knows its node");
  }
  require(node.slice_summary == forest.summarize_slots(node.first_slot, node.length),
          "a slice's summary matches its values");
}

/// Throws std::logic_error unless `root` is a consistent tree of all the nodes in use. O(n).
template <class Forest>
void check_tree(const Forest& forest, NodeId root) {
  const int id_count = forest.node_count() + 1;
  require(forest[nil].size == 0 && forest[nil].length == 0 &&
              forest[nil].summary == forest.summarize_slots(0, 0),
          "nil is empty");
  require(is_index(root, id_count), "a link names a node");
  int values = 0;
  for (int slot = 0; slot < forest.slot_count(); ++slot) values += !forest.is_discarded(slot);
  require(forest[root].size == values, "the tree holds every value");
  require(root == nil || forest[root].parent == nil, "the root has no parent");

  int visited = 0;
  std::vector<NodeId> waiting;
  if (root != nil) waiting.push_back(root);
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
    require(node.summary == first.summary + node.slice_summary + second.summary,
            "summaries add up");
  }
  int nodes = 0;
  for (NodeId id = 1; id < id_count; ++id) nodes += forest[id].length > 0;
  require(visited == nodes, "every node is in the tree");
}

}  // namespace lockstep::internal
