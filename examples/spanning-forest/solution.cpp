// Kruskal's algorithm with union-find: O(n + m log m).
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

struct Edge {
  int u, v, w, number;
};

struct UnionFind {
  std::vector<int> parent, size;

  explicit UnionFind(int n) : parent(n + 1), size(n + 1, 1) {
    for (int v = 1; v <= n; v++) parent[v] = v;
  }

  int find(int v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
  }

  // Returns false if u and v were connected already.
  bool unite(int u, int v) {
    int a = find(u), b = find(v);
    if (a == b) return false;
    if (size[a] > size[b]) std::swap(a, b);
    parent[a] = b;
    size[b] += size[a];
    return true;
  }
};

int main() {
  int n, m;
  std::scanf("%d %d", &n, &m);
  std::vector<Edge> edges(m);
  for (int i = 0; i < m; i++) {
    std::scanf("%d %d %d", &edges[i].u, &edges[i].v, &edges[i].w);
    edges[i].number = i + 1;
  }
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.w < b.w; });
  UnionFind components(n);
  std::vector<int> chosen;
  for (const Edge& e : edges) {
    if (components.unite(e.u, e.v)) chosen.push_back(e.number);
  }
  std::printf("%zu\n", chosen.size());
  for (int number : chosen) std::printf("%d ", number);
  std::printf("\n");
}
