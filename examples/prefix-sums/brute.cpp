#include <iostream>
#include <numeric>
#include <vector>
int main() {
  int n, q, l, r;
  std::cin >> n >> q;
  std::vector<long long> a(n);
  for (long long& x : a) std::cin >> x;
  while (q-- && std::cin >> l >> r)
    std::cout << std::accumulate(a.begin() + l - 1, a.begin() + r, 0LL) << '\n';
}
