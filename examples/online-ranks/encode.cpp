// The solution, but it reads plain values and prints them encoded in place of the answers.
#include <cstdio>

const int N = 1 << 20;
int tree[N + 1];

int main() {
  int q, last = 0;
  std::scanf("%d", &q);
  std::printf("%d\n", q);
  while (q--) {
    int kind, x;
    std::scanf("%d %d", &kind, &x);
    std::printf("%d %d\n", kind, x ^ last);
    if (kind == 1) {
      for (int i = x + 1; i <= N; i += i & -i) ++tree[i];
      continue;
    }
    last = 0;
    for (int i = x; i > 0; i -= i & -i) last += tree[i];
  }
}
