// What the treap should do, as plainly as it can be said.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

struct Model : std::vector<long long> {
  void insert(int i, long long x) { vector::insert(begin() + i, x); }
  void erase(int i) { vector::erase(begin() + i); }
  void reverse(int l, int r) { std::reverse(begin() + l, begin() + r); }
  long long sum(int l, int r) const { return std::accumulate(begin() + l, begin() + r, 0LL); }
};
