// A Fenwick tree over the values, which forgets the last answer at each insertion.
#include <cstdio>

const int N = 1 << 20;
int tree[N + 1];

int main() {
  int q, last = 0;
  std::scanf("%d", &q);
  while (q--) {
    int kind, x;
    std::scanf("%d %d", &kind, &x);
    x ^= last;
    if (kind == 1) {
      for (int i = x + 1; i <= N; i += i & -i) ++tree[i];
      last = 0;
      continue;
    }
    last = 0;
    for (int i = x; i > 0; i -= i & -i) last += tree[i];
    std::printf("%d\n", last);
  }
}
