// Wrong on purpose.
#include <algorithm>
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  long long best = 0, ending_here = 0;
  for (long long x; n-- > 0 && std::cin >> x;) {
    ending_here = std::max(ending_here + x, x);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
