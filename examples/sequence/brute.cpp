// Keeps the sequence in a vector.
#include <cstdio>
#include <vector>

int main() {
  int n, q;
  std::scanf("%d %d", &n, &q);
  std::vector<int> a(n);
  for (int& x : a) std::scanf("%d", &x);
  while (q--) {
    char op[8];
    int i, x, r;
    std::scanf("%7s %d", op, &i);
    if (op[0] == 'i') {
      std::scanf("%d", &x);
      a.insert(a.begin() + i, x);
    } else if (op[0] == 'e') {
      a.erase(a.begin() + i);
    } else {
      std::scanf("%d", &r);
      long long sum = 0;
      for (; i < r; i++) sum += a[i];
      std::printf("%lld\n", sum);
    }
  }
}
