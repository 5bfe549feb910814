// Compares every prefix with the suffix of the same length.
#include <cstdio>
#include <vector>

int main() {
  int t;
  std::scanf("%d", &t);
  while (t--) {
    int n;
    std::scanf("%d", &n);
    std::vector<char> s(n + 1);
    std::scanf("%s", s.data());
    std::vector<int> borders;
    for (int length = n - 1; length > 0; length--) {
      int same = 0;
      while (same < length && s[same] == s[n - length + same]) same++;
      if (same == length) borders.push_back(length);
    }
    std::printf("%zu", borders.size());
    for (int length : borders) std::printf(" %d", length);
    std::printf("\n");
  }
}
