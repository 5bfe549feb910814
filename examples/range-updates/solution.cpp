// A segment tree with lazy updates: O(log n) per operation.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <vector>

// Sets the elements to zero if `clear`, then adds `add`. An assignment does both.
struct Update {
  bool clear = false;
  long long add = 0;
};

struct Summary {
  long long sum = 0;
  long long min = LLONG_MAX;
};

struct Node {
  Summary summary;
  Update pending;  // Applied to this node, but not yet to its children.
};

std::vector<Node> tree;

Summary combine(Summary a, Summary b) { return {a.sum + b.sum, std::min(a.min, b.min)}; }

void apply(int v, int length, Update u) {
  Node& node = tree[v];
  if (u.clear) {
    node.summary = {0, 0};
    node.pending = {true, 0};
  }
  node.summary.sum += u.add * length;
  node.summary.min += u.add;
  node.pending.add += u.add;
}

void push(int v, int lo, int mid, int hi) {
  apply(2 * v, mid - lo, tree[v].pending);
  apply(2 * v + 1, hi - mid, tree[v].pending);
  tree[v].pending = {};
}

void pull(int v) { tree[v].summary = combine(tree[2 * v].summary, tree[2 * v + 1].summary); }

void build(int v, int lo, int hi, const std::vector<int>& a) {
  if (hi - lo == 1) {
    tree[v].summary = {a[lo], a[lo]};
    return;
  }
  const int mid = (lo + hi) / 2;
  build(2 * v, lo, mid, a);
  build(2 * v + 1, mid, hi, a);
  pull(v);
}

void update(int v, int lo, int hi, int l, int r, Update u) {
  if (r <= lo || hi <= l) return;
  if (l <= lo && hi <= r) return apply(v, hi - lo, u);
  const int mid = (lo + hi) / 2;
  push(v, lo, mid, hi);
  update(2 * v, lo, mid, l, r, u);
  update(2 * v + 1, mid, hi, l, r, u);
  pull(v);
}

Summary query(int v, int lo, int hi, int l, int r) {
  if (r <= lo || hi <= l) return {};
  if (l <= lo && hi <= r) return tree[v].summary;
  const int mid = (lo + hi) / 2;
  push(v, lo, mid, hi);
  return combine(query(2 * v, lo, mid, l, r), query(2 * v + 1, mid, hi, l, r));
}

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  std::vector<int> a(n);
  for (int& x : a) std::scanf("%d", &x);
  tree.resize(4 * n);
  build(1, 0, n, a);
  while (q--) {
    char op[8];
    int l, r;
    std::scanf("%7s %d %d", op, &l, &r);
    if (std::strcmp(op, "sum") == 0) {
      std::printf("%lld\n", query(1, 0, n, l, r).sum);
    } else if (std::strcmp(op, "min") == 0) {
      std::printf("%lld\n", query(1, 0, n, l, r).min);
    } else {
      long long x;
      std::scanf("%lld", &x);
      update(1, 0, n, l, r, {std::strcmp(op, "assign") == 0, x});
    }
  }
}
