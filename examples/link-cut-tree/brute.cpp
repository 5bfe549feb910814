// Keeps each vertex's neighbours, and searches the whole tree for each sum: O(n) per operation.
#include <cstdio>
#include <set>
#include <vector>

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  std::vector<long long> value(n + 1);
  for (int v = 1; v <= n; v++) std::scanf("%lld", &value[v]);
  std::vector<std::set<int>> neighbours(n + 1);
  for (int i = 1; i < n; i++) {
    int u, v;
    std::scanf("%d %d", &u, &v);
    neighbours[u].insert(v);
    neighbours[v].insert(u);
  }
  while (q--) {
    char operation[8];
    int u, v;
    std::scanf("%7s %d %d", operation, &u, &v);
    if (operation[0] == 'l') {
      neighbours[u].insert(v);
      neighbours[v].insert(u);
    } else if (operation[0] == 'c') {
      neighbours[u].erase(v);
      neighbours[v].erase(u);
    } else if (operation[1] == 'e') {
      value[u] = v;
    } else {
      std::vector<long long> sum(n + 1, -1);
      std::vector<int> reached{u};
      sum[u] = value[u];
      for (std::size_t i = 0; i < reached.size(); i++) {
        for (int next : neighbours[reached[i]]) {
          if (sum[next] >= 0) continue;
          sum[next] = sum[reached[i]] + value[next];
          reached.push_back(next);
        }
      }
      std::printf("%lld\n", sum[v]);
    }
  }
}
