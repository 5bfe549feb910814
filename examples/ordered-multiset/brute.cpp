// Keeps a sorted vector: O(size) per operation.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int q;
  std::scanf("%d", &q);
  std::vector<int> sorted;
  while (q--) {
    char operation[8];
    int x;
    std::scanf("%7s %d", operation, &x);
    const auto place = std::lower_bound(sorted.begin(), sorted.end(), x);
    if (operation[0] == 'a') {
      sorted.insert(place, x);
    } else if (operation[0] == 'd') {
      sorted.erase(place);
    } else if (operation[0] == 'k') {
      std::printf("%d\n", sorted[x - 1]);
    } else {
      std::printf("%d\n", static_cast<int>(place - sorted.begin()));
    }
  }
}
