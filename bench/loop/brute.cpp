// A contestant's brute force for `array`.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
  int n, q;
  std::cin >> n >> q;
  std::vector<int> a(n);
  std::iota(a.begin(), a.end(), 1);
  for (int kind, l, r, x; q-- > 0 && std::cin >> kind >> l;) {
    if (kind == 3) std::cout << a[l - 1] << '\n';
    if (kind == 4) std::cout << std::find(a.begin(), a.end(), l) - a.begin() + 1 << '\n';
    if (kind > 2) continue;
    std::cin >> r;
    const auto first = a.begin() + l - 1, last = a.begin() + r;
    std::cout << *std::min_element(first, last) << ' ' << *std::max_element(first, last) << ' '
              << std::accumulate(first, last, 0LL) << '\n';
    if (kind == 1) {
      std::reverse(first, last);
    } else {
      std::cin >> x;
      const int length = r - l + 1;
      std::rotate(first, last - (x % length + length) % length, last);
    }
  }
  for (int i = 0; i < n; ++i) std::cout << a[i] << " \n"[i + 1 == n];
}
