// Model-written, correct: the settled positions and values live in two bottom-up segment trees.
// Passes wait until a query needs them, and a long batch rebuilds both trees in linear time.
#include <cstdio>
#include <vector>
using namespace std;

const int BATCH = 1024;
int n, q, leaves = 1, done, passes;
vector<int> p, pos, c;
vector<vector<int>> withCount;

struct Set {
  vector<int> t;
  void clear() { t.assign(2 * leaves + 2, 0); }
  void add(int i) {
    for (i += leaves; i; i /= 2) t[i]++;
  }
  void sumUp() {
    for (int i = leaves - 1; i; i--) t[i] = t[2 * i] + t[2 * i + 1];
  }
  int atMost(int i) {
    int s = t[i += leaves];
    for (; i > 1; i /= 2)
      if (i & 1) s += t[i - 1];
    return s;
  }
  int kth(int r) {
    int i = 1;
    while (i < leaves)
      if (t[i *= 2] < r) r -= t[i++];
    return i - leaves;
  }
} seen, byPos, byVal;

void catchUp() {
  if (passes - done >= BATCH) {
    byPos.clear(), byVal.clear();
    for (int i = 1; i <= n; i++)
      if (c[i] < passes) byPos.t[leaves + i] = byVal.t[leaves + p[i]] = 1;
    byPos.sumUp(), byVal.sumUp();
    done = passes;
  }
  for (; done < passes; done++)
    for (int i : withCount[done]) byPos.add(i), byVal.add(p[i]);
}
int valueAt(int i) {
  if (i <= done) return i;
  if (c[i - done] >= done) return p[i - done];
  return byVal.kth(done + byPos.atMost(i - done));
}
int indexOf(int v) {
  if (c[pos[v]] >= done) return pos[v] + done;
  int r = byVal.atMost(v);
  return r <= done ? r : byPos.kth(r - done) + done;
}

int main() {
  scanf("%d %d", &n, &q);
  while (leaves <= n) leaves *= 2;
  p.resize(n + 1), pos.resize(n + 1), c.resize(n + 1), withCount.resize(n);
  seen.clear(), byPos.clear(), byVal.clear();
  for (int i = 1; i <= n; i++) scanf("%d", &p[i]), pos[p[i]] = i;
  for (int i = n; i >= 1; i--) {
    c[i] = seen.atMost(p[i]);
    seen.add(p[i]);
    withCount[c[i]].push_back(i);
  }
  while (q--) {
    int type, x;
    scanf("%d", &type);
    if (type == 1) {
      if (passes < n) passes++;
      continue;
    }
    scanf("%d", &x);
    catchUp();
    printf("%d\n", type == 2 ? valueAt(x) : indexOf(x));
  }
}
