// Visits every element of every range.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  std::vector<long long> a(n);
  for (long long& x : a) std::scanf("%lld", &x);
  while (q--) {
    char op[8];
    int l, r;
    std::scanf("%7s %d %d", op, &l, &r);
    if (std::strcmp(op, "sum") == 0) {
      long long sum = 0;
      for (int i = l; i < r; i++) sum += a[i];
      std::printf("%lld\n", sum);
    } else if (std::strcmp(op, "min") == 0) {
      std::printf("%lld\n", *std::min_element(a.begin() + l, a.begin() + r));
    } else {
      long long x;
      std::scanf("%lld", &x);
      const bool add = std::strcmp(op, "add") == 0;
      for (int i = l; i < r; i++) a[i] = add ? a[i] + x : x;
    }
  }
}
