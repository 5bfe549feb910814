// What the problem solvers share.
//
// Those that take a tree take a template of <Value, Summary>: Treap, SplayTree, or anything else
// with the methods of Sequence. Each answers a legal input; any other is undefined behaviour.
#pragma once

#include <vector>

namespace lockstep {

/// Whether a solver calls check_invariants() on its trees after every operation, at O(n) each.
enum class Checks { off, on };

namespace internal {

/// 1, 2, ..., n.
inline std::vector<int> one_to(int n) {
  std::vector<int> values(n);
  for (int index = 0; index < n; ++index) values[index] = index + 1;
  return values;
}

}  // namespace internal
}  // namespace lockstep
