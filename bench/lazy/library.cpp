// The problem of lazy_bench.cpp, solved with the library. It reads and prints as the baseline does.
// Build it with -DTREE=Treap or -DTREE=SplayTree.
#include <iostream>
#include <lockstep/modular.hpp>
#include <lockstep/splay_tree.hpp>
#include <lockstep/treap.hpp>
#include <utility>
#include <vector>

namespace {

int read_int() {
  int number = 0;
  std::cin >> number;
  return number;
}

}  // namespace

int main() {
  using Mint = lockstep::Modular<998244353>;
  enum Kind { insert, erase, reverse, affine, sum };

  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::vector<Mint> initial(read_int());
  const int q = read_int();
  for (Mint& value : initial) value = read_int();
  lockstep::TREE<Mint, lockstep::Sum<Mint>, lockstep::Affine<Mint>> values(std::move(initial));
  for (int done = 0; done < q; ++done) {
    const int kind = read_int();
    const int first = read_int();
    if (kind == insert) {
      values.insert(first, read_int());
    } else if (kind == erase) {
      values.erase(first, first + 1);
    } else if (kind == reverse) {
      values.reverse(first, read_int());
    } else if (kind == affine) {
      const int last = read_int();
      values.apply(first, last, {read_int(), read_int()});
    } else {
      std::cout << values.summarize(first, read_int()).sum.val() << '\n';
    }
  }
}
