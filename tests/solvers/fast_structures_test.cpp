#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <set>

#include "lockstep/batched_array.hpp"
#include "lockstep/rank_set.hpp"

namespace lockstep {
namespace {

/// Anywhere in [low, high], whatever RapidCheck's size is.
int any_between(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

RC_GTEST_PROP(RankSet, AgreesWithASortedSet, ()) {
  const int universe = *rc::gen::element(1, 63, 64, 65, 1023, 1024, 1025, 16384, 20000);
  const int first = any_between(0, universe);
  const int last = any_between(first, std::min(universe, first + 1500));
  RankSet set(universe, first, last);
  std::set<int> model;
  for (int key = first; key < last; ++key) model.insert(key);
  for (int step = 0; step < 60; ++step) {
    const int key = any_between(0, universe - 1);
    RC_ASSERT(set.contains(key) == model.contains(key));
    model.insert(key).second ? set.insert(key) : (model.erase(key), set.erase(key));
    const int bound = any_between(0, universe);
    RC_ASSERT(set.rank(bound) == std::distance(model.begin(), model.lower_bound(bound)));
    const int rank = any_between(0, set.size());
    if (rank < set.size()) RC_ASSERT(set.select(rank) == *std::next(model.begin(), rank));
  }
  set.check_invariants();
}

Operation any_operation(int n) {
  Operation operation{static_cast<Operation::Kind>(any_between(1, 4))};
  operation.first =
      any_between(0, n - !operation.is_edit()) + (operation.kind == Operation::position_of);
  if (operation.is_edit()) operation.last = any_between(operation.first, n);
  if (operation.kind == Operation::rotate)
    operation.middle = any_between(operation.first, operation.last);
  return operation;
}

/// Performs it on a vector, and says whether the results are those that it holds.
bool is_answered_rightly(const Operation& operation, std::vector<int>& model) {
  if (operation.kind == Operation::value_at) return operation.answer == model[operation.first];
  if (operation.kind == Operation::position_of)
    return model.at(operation.answer) == operation.first;
  const auto first = model.begin() + operation.first;
  const auto last = model.begin() + operation.last;
  if (operation.kind == Operation::reverse) std::reverse(first, last);
  if (operation.kind == Operation::rotate)
    std::rotate(first, model.begin() + operation.middle, last);
  return operation.summary ==
         std::transform_reduce(first, last, MinMaxSum{}, std::plus{}, MinMaxSum::of<int>);
}

RC_GTEST_PROP(BatchedArray, AgreesWithAVectorOnEitherPath, ()) {
  const int n = any_between(1, 300);
  const auto instructions = *rc::gen::element(Instructions::best, Instructions::portable);
  BatchedArray array(n, any_between(0, 12));
  std::vector<int> model(n);
  std::iota(model.begin(), model.end(), 1);
  for (int call = 0; call < 4; ++call) {
    std::vector<Operation> operations(any_between(0, 150));
    for (Operation& operation : operations) operation = any_operation(n);
    array.perform(operations, instructions);
    for (const Operation& operation : operations) RC_ASSERT(is_answered_rightly(operation, model));
  }
  RC_ASSERT(array.to_vector() == model);
}

TEST(BatchedArray, SumsDoNotOverflowAtTheLargestSize) {
  constexpr int n = BatchedArray::max_size;
  BatchedArray array(n);
  std::vector<Operation> operations;
  for (int i = 1; i < 512; ++i)
    operations.push_back({Operation::rotate, 1999 * i, 1999 * i + 777, n - 2001 * i});
  operations.push_back({Operation::reverse, 0, 0, n});
  array.perform(operations);
  EXPECT_EQ(operations.back().summary, (MinMaxSum{1, n, std::int64_t{n} * (n + 1) / 2}));
}

}  // namespace
}  // namespace lockstep
