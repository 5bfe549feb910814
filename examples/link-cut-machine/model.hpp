// A forest as a set of edges.
#pragma once

#include <set>
#include <utility>

struct Forest {
  std::set<std::pair<int, int>> edges;

  // The edges on the path, or -1 if there is none.
  int distance(int u, int v, int from = -1) const {
    if (u == v) return 0;
    for (auto [a, b] : edges) {
      if (b == u) std::swap(a, b);
      if (a != u || b == from) continue;
      if (const int rest = distance(b, v, u); rest >= 0) return rest + 1;
    }
    return -1;
  }
};
