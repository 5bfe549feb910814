#pragma once

#include <array>
#include <span>
#include <vector>

#include "gen/constructs/edges.hpp"

namespace lockstep::gen {

/// The trees of a forest under links and cuts, each as its Euler tour in a splay tree. Unlike a
/// link-cut tree, that can name any vertex of a tree by rank. Vertices and edges count from 0.
/// Each operation takes amortised O(log n).
///
/// Splaying costs several times what reading a path does, so two things avoid it. Until a tour is
/// first needed, links go into a union-find, and the tours are then laid out balanced. And a
/// question splays only a node that it found to be deep.
class EulerTours {
 public:
  explicit EulerTours(Value vertices = 0);

  bool are_joined(Value u, Value v);
  /// Requires that they are not joined, and that no edge in the forest has that number.
  void link(Value u, Value v, std::size_t edge);
  void cut(std::size_t edge);
  /// How many vertices the tree has that holds `vertex`.
  Value size_of_tree(Value vertex);
  /// The one that comes `steps` after `vertex` in that tree's tour, which wraps round.
  Value after(Value vertex, Value steps);

 private:
  using Index = std::uint32_t;
  /// Node 0 stands for none. Then comes one for each vertex, and one for each side of each edge.
  struct Node {
    std::array<Index, 2> child{};
    Index vertices = 0;
  };

  struct Position {
    Index root;
    /// How many vertices come before it in its tour.
    Value rank;
  };
  struct Link {
    Edge ends;
    std::size_t edge;
  };

  void ensure_tours();
  Index balanced(std::span<const Index> tour);
  Position position_of(Index node);
  bool is_vertex(Index node) const { return node <= vertices_; }
  Index first_node_of(std::size_t edge) const { return vertices_ + 1 + 2 * edge; }
  /// Makes `node` the root over the two.
  Index join(Index left, Index node, Index right);
  Index join(Index left, Index right);
  /// Leaves `node` alone, and returns the roots of what was before it and after it.
  std::array<Index, 2> split(Index node);
  void rotate(Index node);
  void splay(Index node);

  Index vertices_;
  /// Empty until `ensure_tours`.
  std::vector<Node> nodes_;
  /// Apart from the nodes, so that a climb reads a quarter of the memory.
  std::vector<Index> parents_;
  /// The forest before there are tours.
  DisjointSets early_trees_;
  std::vector<Link> early_links_;
};

}  // namespace lockstep::gen
