// A contest-style link-cut tree that measures paths.
// With -DFORGET_PULL, access forgets to update a vertex whose preferred child it has changed.
#pragma once

#include <utility>
#include <vector>

class LinkCut {
 public:
  explicit LinkCut(int n) : t(n + 1) { t[0].size = 0; }

  void link(int u, int v) { evert(++u), t[u].parent = ++v; }
  void cut(int u, int v) {
    evert(++u), access(++v);
    t[v].child[0] = t[u].parent = 0;
    pull(v);
  }
  // The edges on the path, or -1 if there is none.
  int distance(int u, int v) {
    evert(++u), access(++v);
    return u == v || t[u].parent ? t[v].size - 1 : -1;
  }

 private:
  struct Node {
    int child[2] = {0, 0}, parent = 0, size = 1;
    bool flipped = false;
  };

  int side(int x) { return t[t[x].parent].child[1] == x; }
  bool is_root(int x) { return t[t[x].parent].child[side(x)] != x; }
  void pull(int x) { t[x].size = 1 + t[t[x].child[0]].size + t[t[x].child[1]].size; }
  void push_path(int x) {
    if (!is_root(x)) push_path(t[x].parent);
    if (!std::exchange(t[x].flipped, false)) return;
    std::swap(t[x].child[0], t[x].child[1]);
    for (int c : t[x].child) t[c].flipped ^= true;
  }
  void rotate(int x) {
    const int p = t[x].parent, s = side(x), inner = t[x].child[!s];
    if (!is_root(p)) t[t[p].parent].child[side(p)] = x;
    t[x].parent = t[p].parent;
    t[p].child[s] = inner;
    if (inner) t[inner].parent = p;
    t[x].child[!s] = p;
    t[p].parent = x;
    pull(p), pull(x);
  }
  void splay(int x) {
    for (push_path(x); !is_root(x); rotate(x)) {
      if (const int p = t[x].parent; !is_root(p)) rotate(side(x) == side(p) ? p : x);
    }
  }
  void access(int x) {
    for (int y = x, last = 0; y; last = y, y = t[y].parent) {
      splay(y);
      t[y].child[1] = last;
#ifndef FORGET_PULL
      pull(y);
#endif
    }
    splay(x);
  }
  void evert(int x) { access(x), t[x].flipped ^= true; }

  std::vector<Node> t;
};
