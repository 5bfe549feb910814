// Bug: del drops the left subtree of the copy that it removes, and with it other copies.
// A treap ordered by key, with a node for each copy: O(log q) expected per operation.
#include <cstdio>
#include <random>
#include <utility>
#include <vector>

struct Node {
  int left = 0, right = 0, size = 0, key = 0;
  unsigned priority = 0;
};

std::vector<Node> nodes(1);  // Node 0 is the empty tree.
std::mt19937 rng(1);

int make_node(int key) {
  nodes.push_back({0, 0, 1, key, static_cast<unsigned>(rng())});
  return static_cast<int>(nodes.size()) - 1;
}

int update(int t) {
  nodes[t].size = nodes[nodes[t].left].size + 1 + nodes[nodes[t].right].size;
  return t;
}

// The keys less than `key`, and the rest.
std::pair<int, int> split(int t, int key) {
  if (t == 0) return {0, 0};
  if (nodes[t].key < key) {
    const auto [less, rest] = split(nodes[t].right, key);
    nodes[t].right = less;
    return {update(t), rest};
  }
  const auto [less, rest] = split(nodes[t].left, key);
  nodes[t].left = rest;
  return {less, update(t)};
}

int merge(int a, int b) {
  if (a == 0 || b == 0) return a + b;
  if (nodes[a].priority > nodes[b].priority) {
    nodes[a].right = merge(nodes[a].right, b);
    return update(a);
  }
  nodes[b].left = merge(a, nodes[b].left);
  return update(b);
}

int kth(int t, int k) {
  const int before = nodes[nodes[t].left].size;
  if (k <= before) return kth(nodes[t].left, k);
  return k == before + 1 ? nodes[t].key : kth(nodes[t].right, k - before - 1);
}

int main() {
  int q, root = 0;
  std::scanf("%d", &q);
  while (q--) {
    char operation[8];
    int x;
    std::scanf("%7s %d", operation, &x);
    if (operation[0] == 'k') {
      std::printf("%d\n", kth(root, x));
      continue;
    }
    auto [less, rest] = split(root, x);
    if (operation[0] == 'a') {
      less = merge(less, make_node(x));
    } else if (operation[0] == 'd') {
      const auto [equal, greater] = split(rest, x + 1);
      rest = merge(nodes[equal].right, greater);
    } else {
      std::printf("%d\n", nodes[less].size);
    }
    root = merge(less, rest);
  }
}
