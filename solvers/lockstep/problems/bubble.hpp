#pragma once

#include "lockstep/problems/bubble_passes.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {
namespace internal {

/// A sorted sequence as a set with order statistics.
template <class Tree>
class SortedTree {
 public:
  explicit SortedTree(int /*universe*/) {}

  void insert(int key) { keys_.insert(rank(key), key); }
  int rank(int key) { return keys_.lower_bound(key); }
  int select(int rank) { return keys_.at(rank); }
  void check_invariants() const { keys_.check_invariants(); }

 private:
  Tree keys_;
};

}  // namespace internal

template <template <class...> class Tree, Checks checks = Checks::off>
std::string solve_bubble(std::string_view input) {
  return internal::solve_bubble_with<internal::SortedTree<Tree<int, NoSummary>>, checks>(input);
}

}  // namespace lockstep
