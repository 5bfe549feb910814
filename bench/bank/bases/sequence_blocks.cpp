// Model-written, correct: examples/sequence by square-root decomposition.
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

const int B = 512;

struct Block {
  vector<int> a;
  long long sum = 0;
};
vector<Block> blocks(1);

// Returns the block of position i, and makes i an index into it. The end belongs to the last block.
int locate(int& i) {
  int b = 0;
  while (b + 1 < (int)blocks.size() && i >= (int)blocks[b].a.size()) i -= blocks[b++].a.size();
  return b;
}

void halve(int b) {
  Block upper;
  upper.a.assign(blocks[b].a.begin() + B, blocks[b].a.end());
  upper.sum = accumulate(upper.a.begin(), upper.a.end(), 0LL);
  blocks[b].a.resize(B);
  blocks[b].sum -= upper.sum;
  blocks.insert(blocks.begin() + b + 1, upper);
}

void insert(int i, int x) {
  int b = locate(i);
  blocks[b].a.insert(blocks[b].a.begin() + i, x);
  blocks[b].sum += x;
  if (blocks[b].a.size() == 2 * B) halve(b);
}

void erase(int i) {
  int b = locate(i);
  blocks[b].sum -= blocks[b].a[i];
  blocks[b].a.erase(blocks[b].a.begin() + i);
}

long long prefix(int i) {
  int b = locate(i);
  long long sum = 0;
  for (int j = 0; j < b; j++) sum += blocks[j].sum;
  for (int j = 0; j < i; j++) sum += blocks[b].a[j];
  return sum;
}

int main() {
  int n, q, i, x;
  scanf("%d %d", &n, &q);
  while (n--) {
    scanf("%d", &x);
    if (blocks.back().a.size() == B) blocks.emplace_back();
    blocks.back().a.push_back(x);
    blocks.back().sum += x;
  }
  while (q--) {
    char op[8];
    scanf("%7s %d", op, &i);
    if (op[0] == 'e') {
      erase(i);
      continue;
    }
    scanf("%d", &x);
    if (op[0] == 'i') {
      insert(i, x);
    } else {
      printf("%lld\n", prefix(x) - prefix(i));
    }
  }
}
