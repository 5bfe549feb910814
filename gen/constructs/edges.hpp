// The graph theory behind tree() and graph(). Vertices count from 0 here.
#pragma once

#include <array>
#include <functional>
#include <numeric>
#include <optional>
#include <unordered_set>
#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

struct GraphRules {
  bool connected = false;
  bool simple = false;
  bool directed = false;
  bool acyclic = false;
  bool bipartite = false;
  /// Each of these goes with `directed` and `connected`.
  bool strongly_connected = false;
  /// Vertex 0 reaches all others.
  bool reachable = false;

  /// Whether it must have paths that follow its edges.
  bool has_ways() const { return strongly_connected || reachable; }
  bool is_forest() const { return acyclic && !directed; }
  bool is_dag() const { return acyclic && directed; }
};

struct Edge {
  Value from = 0;
  Value to = 0;
};

class DisjointSets {
 public:
  explicit DisjointSets(Value size) : parent_(size), count_(size) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  Value count() const { return count_; }
  Value find(Value x) {
    while (parent_[x] != x) x = parent_[x] = parent_[parent_[x]];
    return x;
  }
  /// `keeper`'s root stays a root.
  void join(Value keeper, Value other) {
    const Value root = find(keeper);
    if (std::exchange(parent_[find(other)], root) != root) --count_;
  }

 private:
  std::vector<Value> parent_;
  Value count_;
};

/// Parts the vertices in two, so that each edge so far has an end on each side.
class Colouring {
 public:
  explicit Colouring(Value vertices) : sets_(2 * vertices) {}

  bool allows(Edge edge) { return sets_.find(2 * edge.from) != sets_.find(2 * edge.to); }
  /// Requires allows(edge).
  void add(Edge edge) {
    sets_.join(2 * edge.from, 2 * edge.to + 1);
    sets_.join(2 * edge.from + 1, 2 * edge.to);
  }
  bool side_of(Value vertex) { return sets_.find(2 * vertex) > sets_.find(2 * vertex + 1); }

 private:
  /// 2v + s stands for "v is on side s".
  DisjointSets sets_;
};

/// The two sides of a bipartite graph: as far as they can, those that `wishes` ask for, earlier
/// ones first, but even enough to have `pairs` pairs across. Requires 2 or more vertices.
class Sides {
 public:
  Sides(Value vertices, const std::vector<Edge>& wishes, Value pairs);

  bool part(Edge edge) const { return side_[edge.from] != side_[edge.to]; }
  Value random_partner(Value vertex, Random& random) const {
    const std::vector<Value>& others = members_[side_[vertex] ? 0 : 1];
    return others[random.below(others.size())];
  }
  /// Goes through the edges across, each in both directions, and then round again.
  Edge edge(Value index) const;

 private:
  std::vector<bool> side_;
  std::array<std::vector<Value>, 2> members_;
};

/// A graph that grows edge by edge, and says which edges its rules forbid. Directed cycles are
/// left to `topological_ranks`.
class GrowingGraph {
 public:
  GrowingGraph(GraphRules rules, Value vertices)
      : rules_(rules), components_(vertices), colouring_(rules.bipartite ? vertices : 0) {}

  /// Why `edge` cannot be added, or null.
  const char* objection(Edge edge);
  void add(Edge edge);
  DisjointSets& components() { return components_; }

 private:
  std::uint64_t key(Edge edge) const;

  GraphRules rules_;
  DisjointSets components_;
  Colouring colouring_;
  std::unordered_set<std::uint64_t> present_;
};

/// A rank for each vertex, such that an edge runs from a higher rank to a lower only if it is on
/// a cycle. O(vertices + edges), without recursion.
std::vector<Value> topological_ranks(Value vertices, const std::vector<Edge>& edges);

/// The index of an edge on a directed cycle of two or more vertices, if there is one.
std::optional<std::size_t> edge_on_cycle(Value vertices, const std::vector<Edge>& edges);

/// Whether vertex 0 reaches every other, going from `from` to `to`. O(vertices + edges).
bool reaches_all(Value vertices, const std::vector<Edge>& edges, Value Edge::* from = &Edge::from,
                 Value Edge::* to = &Edge::to);

/// Whether every vertex can be reached from every other. O(vertices + edges).
bool is_strongly_connected(Value vertices, const std::vector<Edge>& edges);

struct GraphRequest {
  GraphRules rules;
  Value vertices = 0;
  Value edges = 0;
  /// Whether the line's `where` lets this edge be.
  std::function<bool(Edge)> admissible;
  /// An edge to try in the slot of that number.
  std::function<Edge(Value)> propose;

  /// How many different pairs of vertices the edges need.
  Value pairs() const {
    if (!rules.simple) return 1;
    return rules.directed && !rules.acyclic ? (edges + 1) / 2 : edges;
  }
};

/// A legal graph that keeps as many of `wishes` in their slots as it can: all, if they are legal.
/// Nothing if it finds none.
std::optional<std::vector<Edge>> legal_graph(const GraphRequest& request, std::vector<Edge> wishes,
                                             Random& random);

/// The proposed edges as they come, or nothing as soon as one is illegal. Mending them would only
/// make an enumeration meet the same graphs again and again.
std::optional<std::vector<Edge>> proposed_graph(const GraphRequest& request);

}  // namespace lockstep::gen
