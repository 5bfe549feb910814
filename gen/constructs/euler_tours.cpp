#include "gen/constructs/euler_tours.hpp"

namespace lockstep::gen {
namespace {

/// Above the depth of a balanced tree of any size that fits in memory.
constexpr int shallow = 48;

}  // namespace

EulerTours::EulerTours(Value vertices) : vertices_(vertices), early_trees_(vertices) {}

bool EulerTours::are_joined(Value u, Value v) {
  if (nodes_.empty()) return early_trees_.find(u) == early_trees_.find(v);
  // Both climb at once, so that their cache misses overlap.
  Index a = u + 1;
  Index b = v + 1;
  for (int depth = 0; depth < shallow; ++depth) {
    const Index above_a = parents_[a];
    const Index above_b = parents_[b];
    if (above_a == 0 && above_b == 0) return a == b;
    a = above_a == 0 ? a : above_a;
    b = above_b == 0 ? b : above_b;
  }
  splay(u + 1);
  splay(v + 1);
  return u == v || parents_[u + 1] != 0;
}

void EulerTours::link(Value u, Value v, std::size_t edge) {
  if (nodes_.empty()) {
    early_trees_.join(u, v);
    early_links_.push_back({{u, v}, edge});
    return;
  }
  const Index down = first_node_of(edge);
  nodes_.resize(std::max<std::size_t>(nodes_.size(), down + 2));
  parents_.resize(nodes_.size());
  // v's tour is turned to start at v, and goes in just after u.
  const auto [before_v, after_v] = split(v + 1);
  const Index inner = join(0, v + 1, join(after_v, before_v));
  const auto [before_u, after_u] = split(u + 1);
  join(join(before_u, u + 1, 0), down, join(inner, down + 1, after_u));
}

void EulerTours::cut(std::size_t edge) {
  ensure_tours();
  const Index one = first_node_of(edge);
  const Index other = one + 1;
  const auto [left, right] = split(one);
  Index root = other;
  while (parents_[root] != 0) root = parents_[root];
  const auto [before, behind] = split(other);
  // What lay between the edge's two sides is now a tour by itself.
  root == left ? join(before, right) : join(left, behind);
}

Value EulerTours::size_of_tree(Value vertex) {
  ensure_tours();
  return nodes_[position_of(vertex + 1).root].vertices;
}

Value EulerTours::after(Value vertex, Value steps) {
  ensure_tours();
  auto [node, rank] = position_of(vertex + 1);
  rank = (rank + steps) % nodes_[node].vertices;
  int depth = 0;
  for (;; ++depth) {
    const auto [left, right] = nodes_[node].child;
    if (rank < nodes_[left].vertices) {
      node = left;
      continue;
    }
    rank -= nodes_[left].vertices + is_vertex(node);
    if (rank < 0) break;
    node = right;
  }
  if (depth > shallow) splay(node);
  return node - 1;
}

EulerTours::Position EulerTours::position_of(Index node) {
  Position position{node, nodes_[nodes_[node].child[0]].vertices};
  int depth = 0;
  for (; const Index parent = parents_[position.root]; ++depth) {
    if (nodes_[parent].child[1] == position.root) {
      position.rank += nodes_[parent].vertices - nodes_[position.root].vertices;
    }
    position.root = parent;
  }
  if (depth <= shallow) return position;
  splay(node);
  return {node, position.rank};
}

void EulerTours::ensure_tours() {
  if (!nodes_.empty()) return;
  std::size_t edges = 0;
  for (const Link& link : early_links_) edges = std::max(edges, link.edge + 1);
  // Each tour as a ring, which a link splices together with another.
  std::vector<Index> next(first_node_of(edges));
  std::iota(next.begin(), next.end(), 0);
  for (const auto& [ends, edge] : std::exchange(early_links_, {})) {
    const Index down = first_node_of(edge);
    next[down] = std::exchange(next[ends.to + 1], down + 1);
    next[down + 1] = std::exchange(next[ends.from + 1], down);
  }
  early_trees_ = DisjointSets(0);
  nodes_.resize(next.size());
  parents_.resize(next.size());
  std::vector<Index> tour;
  for (Index first = 1; is_vertex(first); ++first) {
    tour.clear();
    for (Index node = first; next[node] != 0; node = std::exchange(next[node], 0)) {
      tour.push_back(node);
    }
    balanced(tour);
  }
}

EulerTours::Index EulerTours::balanced(std::span<const Index> tour) {
  if (tour.empty()) return 0;
  const std::size_t middle = tour.size() / 2;
  return join(balanced(tour.first(middle)), tour[middle], balanced(tour.subspan(middle + 1)));
}

EulerTours::Index EulerTours::join(Index left, Index node, Index right) {
  nodes_[node] = {.child = {left, right},
                  .vertices = nodes_[left].vertices + is_vertex(node) + nodes_[right].vertices};
  parents_[node] = 0;
  // Node 0's parent is never read.
  parents_[left] = parents_[right] = node;
  return node;
}

EulerTours::Index EulerTours::join(Index left, Index right) {
  if (left == 0 || right == 0) return left + right;
  while (nodes_[left].child[1] != 0) left = nodes_[left].child[1];
  splay(left);
  return join(nodes_[left].child[0], left, right);
}

std::array<EulerTours::Index, 2> EulerTours::split(Index node) {
  splay(node);
  const auto sides = nodes_[node].child;
  parents_[sides[0]] = parents_[sides[1]] = 0;
  nodes_[node] = {.vertices = is_vertex(node)};
  return sides;
}

void EulerTours::rotate(Index node) {
  Node& lower = nodes_[node];
  const Index parent = parents_[node];
  Node& upper = nodes_[parent];
  const bool side = upper.child[1] == node;
  const Index moved = lower.child[!side];
  const Index above = std::exchange(parents_[parent], node);
  if (above != 0) {
    auto& siblings = nodes_[above].child;
    siblings[siblings[1] == parent] = node;
  }
  parents_[node] = above;
  lower.child[!side] = parent;
  upper.child[side] = moved;
  parents_[moved] = parent;
  const Index all = upper.vertices;
  upper.vertices += nodes_[moved].vertices - lower.vertices;
  lower.vertices = all;
}

void EulerTours::splay(Index node) {
  while (const Index parent = parents_[node]) {
    if (const Index above = parents_[parent]) {
      const bool in_line = (nodes_[above].child[1] == parent) == (nodes_[parent].child[1] == node);
      rotate(in_line ? parent : node);
    }
    rotate(node);
  }
}

}  // namespace lockstep::gen
