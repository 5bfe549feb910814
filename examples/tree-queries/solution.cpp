// Lowest common ancestors by binary lifting: O(log n) per question, and no recursion.
#include <cstdio>
#include <utility>
#include <vector>

constexpr int kMaxN = 200000;
constexpr int kLevels = 18;

std::vector<std::pair<int, int>> roads[kMaxN + 1];
int up[kLevels][kMaxN + 1];  // up[k][v] is 2^k steps above v, or 0 if that is past the root.
int depth[kMaxN + 1];
long long from_root[kMaxN + 1];

void hang_from(int root) {
  std::vector<int> todo = {root};
  while (!todo.empty()) {
    const int a = todo.back();
    todo.pop_back();
    for (auto [b, w] : roads[a]) {
      if (b == up[0][a]) continue;
      up[0][b] = a;
      depth[b] = depth[a] + 1;
      from_root[b] = from_root[a] + w;
      todo.push_back(b);
    }
  }
}

int common_ancestor(int u, int v) {
  if (depth[u] < depth[v]) std::swap(u, v);
  const int gap = depth[u] - depth[v];
  for (int k = 0; k < kLevels; k++) {
    if (gap >> k & 1) u = up[k][u];
  }
  if (u == v) return u;
  for (int k = kLevels - 1; k >= 0; k--) {
    if (up[k][u] != up[k][v]) u = up[k][u], v = up[k][v];
  }
  return up[0][u];
}

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  for (int i = 1, a, b, w; i < n; i++) {
    std::scanf("%d %d %d", &a, &b, &w);
    roads[a].push_back({b, w});
    roads[b].push_back({a, w});
  }
  hang_from(1);
  for (int k = 1; k < kLevels; k++) {
    for (int v = 1; v <= n; v++) up[k][v] = up[k - 1][up[k - 1][v]];
  }
  while (q--) {
    int u, v;
    std::scanf("%d %d", &u, &v);
    std::printf("%lld\n", from_root[u] + from_root[v] - 2 * from_root[common_ancestor(u, v)]);
  }
}
