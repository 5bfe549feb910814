// The prefix function: O(n) per test.
#include <cstdio>
#include <vector>

// Element i is the length of the longest border of s[0..i], or 0 if it has none.
std::vector<int> prefix_function(const char* s, int n) {
  std::vector<int> longest(n);
  for (int i = 1; i < n; i++) {
    int k = longest[i - 1];
    while (k > 0 && s[i] != s[k]) k = longest[k - 1];
    if (s[i] == s[k]) k++;
    longest[i] = k;
  }
  return longest;
}

int main() {
  int t;
  std::scanf("%d", &t);
  while (t--) {
    int n;
    std::scanf("%d", &n);
    std::vector<char> s(n + 1);
    std::scanf("%s", s.data());
    const std::vector<int> longest = prefix_function(s.data(), n);
    std::vector<int> borders;
    for (int k = longest[n - 1]; k > 0; k = longest[k - 1]) borders.push_back(k);
    std::printf("%zu", borders.size());
    for (int length : borders) std::printf(" %d", length);
    std::printf("\n");
  }
}
