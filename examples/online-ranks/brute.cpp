#include <cstdio>
#include <vector>

int main() {
  int q, last = 0;
  std::scanf("%d", &q);
  std::vector<int> values;
  while (q--) {
    int kind, x;
    std::scanf("%d %d", &kind, &x);
    x ^= last;
    if (kind == 1) {
      values.push_back(x);
      continue;
    }
    last = 0;
    for (int value : values) last += value < x;
    std::printf("%d\n", last);
  }
}
