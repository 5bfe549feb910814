// Searches the whole tree for every question.
#include <cstdio>
#include <utility>
#include <vector>

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
  for (int i = 1, a, b, w; i < n; i++) {
    std::scanf("%d %d %d", &a, &b, &w);
    roads[a].push_back({b, w});
    roads[b].push_back({a, w});
  }
  while (q--) {
    int u, v;
    std::scanf("%d %d", &u, &v);
    std::vector<long long> distance(n + 1, -1);
    std::vector<int> todo = {u};
    distance[u] = 0;
    while (!todo.empty()) {
      const int a = todo.back();
      todo.pop_back();
      for (auto [b, w] : roads[a]) {
        if (distance[b] >= 0) continue;
        distance[b] = distance[a] + w;
        todo.push_back(b);
      }
    }
    std::printf("%lld\n", distance[v]);
  }
}
