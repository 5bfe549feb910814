// Model-written, correct: a Fenwick tree over slots. When the free slots at either end run out,
// the books are packed into the middle again.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int n, m, spare, total, lo, hi;
vector<int> bit, at, slot;

void add(int i, int d) {
  for (; i <= total; i += i & -i) bit[i] += d;
}
int prefix(int i) {
  int s = 0;
  for (; i > 0; i -= i & -i) s += bit[i];
  return s;
}
int kth(int k) {
  int p = 0;
  for (int step = 1 << 19; step; step >>= 1)
    if (p + step <= total && bit[p + step] < k) k -= bit[p += step];
  return p + 1;
}
void place(int x, int s) {
  at[slot[x] = s] = x;
  add(s, 1);
}
void layOut(const vector<int>& books) {
  bit.assign(total + 1, 0);
  at.assign(total + 1, 0);
  lo = spare + 1, hi = spare;
  for (int x : books) place(x, ++hi);
}
void compact() {
  vector<int> books;
  for (int s = lo; s <= hi; s++)
    if (at[s]) books.push_back(at[s]);
  layOut(books);
}

int main() {
  scanf("%d %d", &n, &m);
  spare = max(n / 4, 256);
  total = n + 2 * spare;
  slot.resize(n + 1);
  vector<int> books(n);
  for (int i = 0; i < n; i++) books[i] = i + 1;
  layOut(books);
  while (m--) {
    int type, x;
    scanf("%d %d", &type, &x);
    if (type != 1) {
      printf("%d\n", type == 2 ? prefix(slot[x]) : at[kth(x)]);
      continue;
    }
    char mode[4];
    scanf("%3s", mode);
    if (mode[0] == 'T' || mode[0] == 'B') {
      if (lo == 1 || hi == total) compact();
      at[slot[x]] = 0;
      add(slot[x], -1);
      place(x, mode[0] == 'T' ? --lo : ++hi);
    } else {
      int p = prefix(slot[x]) + atoi(mode);
      if (p < 1 || p > n) continue;
      int y = at[kth(p)];
      swap(at[slot[x]], at[slot[y]]);
      swap(slot[x], slot[y]);
    }
  }
}
