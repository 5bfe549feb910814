// With a model-written bug: the sums overflow.
#include <cstdio>
int prefix[200001];
int main() {
  int n, q, l, r;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; ++i) scanf("%d", &prefix[i]), prefix[i] += prefix[i - 1];
  while (q-- && scanf("%d %d", &l, &r)) printf("%d\n", prefix[r] - prefix[l - 1]);
}
