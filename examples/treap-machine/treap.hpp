// A contest-style implicit treap with range reversal and range sums.
// With -DFORGET_PUSH, merge forgets to push a reversal down its right argument.
#pragma once

#include <memory>
#include <random>
#include <utility>

class Treap {
 public:
  void insert(int i, long long x) {
    auto [a, b] = split(std::move(root), i);
    root = merge(merge(std::move(a), Ptr(new Node{x, x, rng()})), std::move(b));
  }
  void erase(int i) { with(i, i + 1, [](Ptr& t) { t.reset(); }); }
  void reverse(int l, int r) { with(l, r, [](Ptr& t) { t->flipped ^= true; }); }
  long long sum(int l, int r) {
    long long result = 0;
    with(l, r, [&](Ptr& t) { result = t->sum; });
    return result;
  }

 private:
  struct Node;
  using Ptr = std::unique_ptr<Node>;
  struct Node {
    long long value, sum;
    unsigned long priority;
    int size = 1;
    bool flipped = false;
    Ptr left = nullptr, right = nullptr;
  };

  static int size(const Ptr& t) { return t ? t->size : 0; }
  static void push(Ptr& t) {
    if (!std::exchange(t->flipped, false)) return;
    std::swap(t->left, t->right);
    if (t->left) t->left->flipped ^= true;
    if (t->right) t->right->flipped ^= true;
  }
  static Ptr pull(Ptr t) {
    t->size = 1 + size(t->left) + size(t->right);
    t->sum = t->value + (t->left ? t->left->sum : 0) + (t->right ? t->right->sum : 0);
    return t;
  }
  static std::pair<Ptr, Ptr> split(Ptr t, int k) {
    if (!t) return {};
    push(t);
    if (k <= size(t->left)) {
      auto [a, b] = split(std::move(t->left), k);
      t->left = std::move(b);
      return {std::move(a), pull(std::move(t))};
    }
    auto [a, b] = split(std::move(t->right), k - size(t->left) - 1);
    t->right = std::move(a);
    return {pull(std::move(t)), std::move(b)};
  }
  static Ptr merge(Ptr a, Ptr b) {
    if (!a || !b) return a ? std::move(a) : std::move(b);
    if (a->priority > b->priority) {
      push(a);
      a->right = merge(std::move(a->right), std::move(b));
      return pull(std::move(a));
    }
#ifndef FORGET_PUSH
    push(b);
#endif
    b->left = merge(std::move(a), std::move(b->left));
    return pull(std::move(b));
  }
  template <class F>
  void with(int l, int r, F f) {
    auto [head, after] = split(std::move(root), r);
    auto [before, range] = split(std::move(head), l);
    f(range);
    root = merge(merge(std::move(before), std::move(range)), std::move(after));
  }

  Ptr root;
  std::minstd_rand rng;
};
