// Keeps taking the lightest edge between two components, and relabels one of them.
#include <cstdio>
#include <vector>

struct Edge {
  int u, v, w;
};

int main() {
  int n, m;
  std::scanf("%d %d", &n, &m);
  std::vector<Edge> edges(m);
  for (Edge& e : edges) std::scanf("%d %d %d", &e.u, &e.v, &e.w);
  std::vector<int> label(n + 1), chosen;
  for (int v = 1; v <= n; v++) label[v] = v;
  while (true) {
    int best = -1;
    for (int i = 0; i < m; i++) {
      if (label[edges[i].u] == label[edges[i].v]) continue;
      if (best < 0 || edges[i].w <= edges[best].w) best = i;
    }
    if (best < 0) break;
    chosen.push_back(best + 1);
    const int from = label[edges[best].u], to = label[edges[best].v];
    for (int& l : label) {
      if (l == from) l = to;
    }
  }
  std::printf("%zu\n", chosen.size());
  for (int number : chosen) std::printf("%d ", number);
  std::printf("\n");
}
