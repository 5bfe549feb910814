// A treap for `array`, wrong on purpose: value_at forgets to push a pending reversal down.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

struct Node {
  int left, right, parent, size, min, max;
  unsigned priority;
  long long sum;
  bool reversed;
};
std::vector<Node> t;  // Node v holds the value v; node 0 is the empty tree.

void flip(int v) {
  std::swap(t[v].left, t[v].right);
  t[v].reversed ^= true;
}

void push(int v) {
  if (!t[v].reversed) return;
  flip(t[v].left), flip(t[v].right);
  t[v].reversed = false;
}

int pull(int v) {
  Node &node = t[v], &l = t[node.left], &r = t[node.right];
  node.size = l.size + 1 + r.size;
  node.min = std::min({l.min, v, r.min});
  node.max = std::max({l.max, v, r.max});
  node.sum = l.sum + v + r.sum;
  l.parent = r.parent = v;
  node.parent = 0;
  return v;
}

int join(int a, int b) {
  if (!a || !b) return a + b;
  if (t[a].priority > t[b].priority) {
    push(a);
    t[a].right = join(t[a].right, b);
    return pull(a);
  }
  push(b);
  t[b].left = join(a, t[b].left);
  return pull(b);
}

void split(int v, int count, int& a, int& b) {
  if (!v) return void(a = b = 0);
  push(v);
  if (count <= t[t[v].left].size) {
    split(t[v].left, count, a, t[v].left);
    b = pull(v);
  } else {
    split(t[v].right, count - t[t[v].left].size - 1, t[v].right, b);
    a = pull(v);
  }
}

int value_at(int v, int i) {
  for (;;) {
    const int before = t[t[v].left].size;
    if (i == before + 1) return v;
    if (i <= before) {
      v = t[v].left;
    } else {
      i -= before + 1, v = t[v].right;
    }
  }
}

void push_from_root(int v) {
  if (t[v].parent) push_from_root(t[v].parent);
  push(v);
}

int position_of(int v) {
  push_from_root(v);
  int position = t[t[v].left].size + 1;
  for (int up; (up = t[v].parent); v = up) {
    if (t[up].right == v) position += t[t[up].left].size + 1;
  }
  return position;
}

void print(int v) {
  if (!v) return;
  push(v);
  print(t[v].left), std::printf("%d ", v), print(t[v].right);
}

int main() {
  int n, q, root = 0;
  std::scanf("%d %d", &n, &q);
  std::mt19937 random(1);
  t.resize(n + 1);
  t[0].min = n + 1;
  for (int v = 1; v <= n; ++v) t[v].priority = random(), root = join(root, pull(v));
  while (q--) {
    int kind, l, r, x, a, b, c;
    std::scanf("%d %d", &kind, &l);
    if (kind >= 3) {
      std::printf("%d\n", kind == 3 ? value_at(root, l) : position_of(l));
      continue;
    }
    std::scanf("%d", &r);
    split(root, r, b, c), split(b, l - 1, a, b);
    std::printf("%d %d %lld\n", t[b].min, t[b].max, t[b].sum);
    if (kind == 1) {
      flip(b);
    } else {
      std::scanf("%d", &x);
      const int length = r - l + 1;
      int head, tail;
      split(b, length - (x % length + length) % length, head, tail);
      b = join(tail, head);
    }
    root = join(join(a, b), c);
  }
  print(root), std::puts("");
}
