// A treap ordered by position: O(log n) expected per operation.
#include <cstdio>
#include <random>
#include <vector>

struct Node {
  int left = 0, right = 0, size = 0, value = 0;
  long long sum = 0;
  unsigned priority = 0;
};

std::vector<Node> nodes(1);  // Node 0 is the empty tree.
std::mt19937 rng(1);

int make_node(int value) {
  nodes.push_back({0, 0, 1, value, value, static_cast<unsigned>(rng())});
  return static_cast<int>(nodes.size()) - 1;
}

int pull(int t) {
  Node& node = nodes[t];
  node.size = nodes[node.left].size + 1 + nodes[node.right].size;
  node.sum = nodes[node.left].sum + node.value + nodes[node.right].sum;
  return t;
}

// The first k elements of t go to a, the others to b.
void split(int t, int k, int& a, int& b) {
  if (t == 0) {
    a = b = 0;
    return;
  }
  const int before = nodes[nodes[t].left].size;
  if (k <= before) {
    split(nodes[t].left, k, a, nodes[t].left);
    b = pull(t);
  } else {
    split(nodes[t].right, k - before - 1, nodes[t].right, b);
    a = pull(t);
  }
}

int join(int a, int b) {
  if (a == 0 || b == 0) return a + b;
  if (nodes[a].priority > nodes[b].priority) {
    nodes[a].right = join(nodes[a].right, b);
    return pull(a);
  }
  nodes[b].left = join(a, nodes[b].left);
  return pull(b);
}

int insert(int t, int i, int value) {
  int a, b;
  split(t, i, a, b);
  return join(join(a, make_node(value)), b);
}

int erase(int t, int i) {
  Node& node = nodes[t];
  const int before = nodes[node.left].size;
  if (i == before) return join(node.left, node.right);
  if (i < before) {
    node.left = erase(node.left, i);
  } else {
    node.right = erase(node.right, i - before - 1);
  }
  return pull(t);
}

// The sum of the first k elements of t.
long long prefix_sum(int t, int k) {
  long long sum = 0;
  while (k > 0) {
    const Node& node = nodes[t];
    if (k <= nodes[node.left].size) {
      t = node.left;
    } else {
      sum += nodes[node.left].sum + node.value;
      k -= nodes[node.left].size + 1;
      t = node.right;
    }
  }
  return sum;
}

int main() {
  int n, q, root = 0;
  std::scanf("%d %d", &n, &q);
  for (int i = 0, x; i < n; i++) {
    std::scanf("%d", &x);
    root = join(root, make_node(x));
  }
  while (q--) {
    char op[8];
    int i, x, r;
    std::scanf("%7s %d", op, &i);
    if (op[0] == 'i') {
      std::scanf("%d", &x);
      root = insert(root, i, x);
    } else if (op[0] == 'e') {
      root = erase(root, i);
    } else {
      std::scanf("%d", &r);
      std::printf("%lld\n", prefix_sum(root, r) - prefix_sum(root, i));
    }
  }
}
