// Bug: cut clears the child's link to its parent, but not the parent's link to the child.
// A link-cut tree: O(log n) amortised per operation.
#include <cstdio>
#include <utility>
#include <vector>

struct Node {
  int child[2] = {0, 0}, parent = 0;
  bool reversed = false;
  long long value = 0, sum = 0;
};

std::vector<Node> nodes;  // Node 0 stands for none.

int side(int x) { return nodes[nodes[x].parent].child[1] == x; }

bool is_top(int x) { return nodes[nodes[x].parent].child[side(x)] != x; }

void update(int x) {
  nodes[x].sum = nodes[nodes[x].child[0]].sum + nodes[x].value + nodes[nodes[x].child[1]].sum;
}

void push(int x) {
  if (!nodes[x].reversed) return;
  nodes[x].reversed = false;
  std::swap(nodes[x].child[0], nodes[x].child[1]);
  for (int child : nodes[x].child) nodes[child].reversed ^= true;
}

void rotate(int x) {
  const int parent = nodes[x].parent, d = side(x), moved = nodes[x].child[1 - d];
  if (!is_top(parent)) nodes[nodes[parent].parent].child[side(parent)] = x;
  nodes[x].parent = nodes[parent].parent;
  nodes[x].child[1 - d] = parent;
  nodes[parent].parent = x;
  nodes[parent].child[d] = moved;
  if (moved != 0) nodes[moved].parent = parent;
  update(parent);
  update(x);
}

void splay(int x) {
  for (push(x); !is_top(x); rotate(x)) {
    const int parent = nodes[x].parent;
    if (!is_top(parent)) push(nodes[parent].parent);
    push(parent);
    push(x);
    if (!is_top(parent)) rotate(side(x) == side(parent) ? parent : x);
  }
}

// Leaves x at the top of a splay tree that holds just its path to the root.
void expose(int x) {
  for (int at = x, below = 0; at != 0; below = at, at = nodes[at].parent) {
    splay(at);
    nodes[at].child[1] = below;
    update(at);
  }
  splay(x);
}

void make_root(int x) {
  expose(x);
  nodes[x].reversed ^= true;
}

void link_trees(int u, int v) {
  make_root(u);
  expose(v);
  nodes[u].parent = v;
}

void cut(int u, int v) {
  make_root(u);
  expose(v);
  nodes[u].parent = 0;
  update(v);
}

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  nodes.resize(n + 1);
  for (int v = 1; v <= n; v++) {
    std::scanf("%lld", &nodes[v].value);
    update(v);
  }
  for (int i = 1; i < n; i++) {
    int u, v;
    std::scanf("%d %d", &u, &v);
    link_trees(u, v);
  }
  while (q--) {
    char operation[8];
    int u, v;
    std::scanf("%7s %d %d", operation, &u, &v);
    if (operation[0] == 'l') {
      link_trees(u, v);
    } else if (operation[0] == 'c') {
      cut(u, v);
    } else if (operation[1] == 'e') {
      splay(u);
      nodes[u].value = v;
      update(u);
    } else {
      make_root(u);
      expose(v);
      std::printf("%lld\n", nodes[v].sum);
    }
  }
}
