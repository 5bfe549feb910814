#include "gen/constructs/euler_tours.hpp"

namespace lockstep::gen {

EulerTours::EulerTours(Value vertices)
    : vertices_(vertices), nodes_(vertices + 1, {.vertices = 1}) {
  nodes_[0] = {};
}

bool EulerTours::are_joined(Value u, Value v) {
  splay(u + 1);
  splay(v + 1);
  return u == v || nodes_[u + 1].parent != 0;
}

void EulerTours::link(Value u, Value v, std::size_t edge) {
  const Index down = first_node_of(edge);
  if (nodes_.size() < down + 2) nodes_.resize(down + 2);
  // v's tour is turned to start at v, and goes in just after u.
  const auto [before_v, after_v] = split(v + 1);
  const Index inner = join(0, v + 1, join(after_v, before_v));
  const auto [before_u, after_u] = split(u + 1);
  join(join(before_u, u + 1, 0), down, join(inner, down + 1, after_u));
}

void EulerTours::cut(std::size_t edge) {
  const Index one = first_node_of(edge);
  const Index other = one + 1;
  const auto [left, right] = split(one);
  Index root = other;
  while (nodes_[root].parent != 0) root = nodes_[root].parent;
  const auto [before, behind] = split(other);
  // What lay between the edge's two sides is now a tour by itself.
  root == left ? join(before, right) : join(left, behind);
}

Value EulerTours::size_of_tree(Value vertex) {
  splay(vertex + 1);
  return nodes_[vertex + 1].vertices;
}

Value EulerTours::after(Value vertex, Value steps) {
  const Value size = size_of_tree(vertex);
  Index node = vertex + 1;
  for (Value rank = (nodes_[nodes_[node].child[0]].vertices + steps) % size;;) {
    const auto [left, right] = nodes_[node].child;
    if (rank < nodes_[left].vertices) {
      node = left;
      continue;
    }
    rank -= nodes_[left].vertices + is_vertex(node);
    if (rank < 0) break;
    node = right;
  }
  splay(node);
  return node - 1;
}

EulerTours::Index EulerTours::join(Index left, Index node, Index right) {
  nodes_[node] = {.child = {left, right},
                  .vertices = nodes_[left].vertices + is_vertex(node) + nodes_[right].vertices};
  // Node 0's parent is never read.
  nodes_[left].parent = nodes_[right].parent = node;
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
  nodes_[sides[0]].parent = nodes_[sides[1]].parent = 0;
  nodes_[node] = {.vertices = is_vertex(node)};
  return sides;
}

void EulerTours::rotate(Index node) {
  Node& lower = nodes_[node];
  const Index parent = lower.parent;
  Node& upper = nodes_[parent];
  const bool side = upper.child[1] == node;
  const Index moved = lower.child[!side];
  if (upper.parent != 0) {
    auto& siblings = nodes_[upper.parent].child;
    siblings[siblings[1] == parent] = node;
  }
  lower.parent = upper.parent;
  lower.child[!side] = parent;
  upper.parent = node;
  upper.child[side] = moved;
  nodes_[moved].parent = parent;
  const Index all = upper.vertices;
  upper.vertices += nodes_[moved].vertices - lower.vertices;
  lower.vertices = all;
}

void EulerTours::splay(Index node) {
  while (const Index parent = nodes_[node].parent) {
    if (const Index above = nodes_[parent].parent) {
      const bool in_line = (nodes_[above].child[1] == parent) == (nodes_[parent].child[1] == node);
      rotate(in_line ? parent : node);
    }
    rotate(node);
  }
}

}  // namespace lockstep::gen
