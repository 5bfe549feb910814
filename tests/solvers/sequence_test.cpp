// Both trees against a vector, through their public interface.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"

namespace lockstep {

/// Found by GoogleTest and RapidCheck when they print a failure, if it is in the type's namespace.
static std::ostream& operator<<(std::ostream& out, const MinMaxSum& range) {
  return out << "min " << range.min << ", max " << range.max << ", sum " << range.sum;
}

namespace {

using Values = std::vector<int>;

/// RapidCheck would otherwise pick a new seed on each run. The environment still has the last word.
[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1", /*replace=*/0);

Values zero_to(int count) {
  Values values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

int size_of(const Values& values) { return static_cast<int>(values.size()); }

MinMaxSum summary_of(const Values& values, int first, int last) {
  MinMaxSum summary;
  for (int index = first; index < last; ++index) {
    summary.min = std::min(summary.min, values[index]);
    summary.max = std::max(summary.max, values[index]);
    summary.sum += values[index];
  }
  return summary;
}

void move_value(Values& values, int from, int to) {
  const int value = values[from];
  values.erase(values.begin() + from);
  values.insert(values.begin() + to, value);
}

/// Inserting this brings erased values back.
int least_absent(const Values& values) {
  int value = 0;
  while (std::ranges::find(values, value) != values.end()) ++value;
  return value;
}

/// Any of low..high. On its own, inRange stays near `low` in RapidCheck's first cases.
int draw(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

// The commands of the stateful test. The values are always distinct.

template <class Tree>
struct Command : rc::state::Command<Values, Tree> {
  virtual void check_answer(const Values& before, Tree& tree) const = 0;

  void run(const Values& before, Tree& tree) const final {
    check_answer(before, tree);
    tree.check_invariants();
    // Flatten a copy: flattening pushes every pending reversal, which would hide a missing push.
    RC_ASSERT(Tree(tree).to_vector() == this->nextState(before));
  }
};

template <class Tree>
struct RangeCommand : Command<Tree> {
  int first;
  int last;

  explicit RangeCommand(const Values& values)
      : first(draw(0, size_of(values))), last(draw(first, size_of(values))) {}
  void checkPreconditions(const Values& values) const override { RC_PRE(last <= size_of(values)); }
};

template <class Tree>
struct Summarize : RangeCommand<Tree> {
  using RangeCommand<Tree>::RangeCommand, RangeCommand<Tree>::first, RangeCommand<Tree>::last;

  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.summarize(first, last) == summary_of(before, first, last));
  }
  void show(std::ostream& out) const override { out << "summarize " << first << ' ' << last; }
};

template <class Tree>
struct Reverse : RangeCommand<Tree> {
  using RangeCommand<Tree>::RangeCommand, RangeCommand<Tree>::first, RangeCommand<Tree>::last;

  void apply(Values& values) const override {
    std::reverse(values.begin() + first, values.begin() + last);
  }
  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.reverse(first, last) == summary_of(before, first, last));
  }
  void show(std::ostream& out) const override { out << "reverse " << first << ' ' << last; }
};

template <class Tree>
struct Rotate : RangeCommand<Tree> {
  using RangeCommand<Tree>::RangeCommand, RangeCommand<Tree>::first, RangeCommand<Tree>::last;
  int middle = draw(first, last);

  void apply(Values& values) const override {
    std::rotate(values.begin() + first, values.begin() + middle, values.begin() + last);
  }
  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.rotate(first, middle, last) == summary_of(before, first, last));
  }
  void show(std::ostream& out) const override {
    out << "rotate " << first << ' ' << middle << ' ' << last;
  }
};

template <class Tree>
struct Erase : RangeCommand<Tree> {
  using RangeCommand<Tree>::first, RangeCommand<Tree>::last;

  /// Mostly a few values, or else the sequence would soon be empty.
  explicit Erase(const Values& values) : RangeCommand<Tree>(values) {
    if (draw(0, 9) > 0) last = std::min(last, first + 3);
  }
  void apply(Values& values) const override {
    values.erase(values.begin() + first, values.begin() + last);
  }
  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.erase(first, last) == summary_of(before, first, last));
  }
  void show(std::ostream& out) const override { out << "erase " << first << ' ' << last; }
};

template <class Tree>
struct Move : Command<Tree> {
  int from;
  int to;

  explicit Move(const Values& values)
      : from(draw(0, size_of(values))), to(draw(0, size_of(values))) {}
  void checkPreconditions(const Values& values) const override {
    RC_PRE(std::max(from, to) < size_of(values));
  }
  void apply(Values& values) const override { move_value(values, from, to); }
  void check_answer(const Values& /*before*/, Tree& tree) const override { tree.move(from, to); }
  void show(std::ostream& out) const override { out << "move " << from << ' ' << to; }
};

template <class Tree>
struct Insert : Command<Tree> {
  int position;

  explicit Insert(const Values& values) : position(draw(0, size_of(values))) {}
  void checkPreconditions(const Values& values) const override {
    RC_PRE(position <= size_of(values));
  }
  void apply(Values& values) const override {
    values.insert(values.begin() + position, least_absent(values));
  }
  void check_answer(const Values& before, Tree& tree) const override {
    tree.insert(position, least_absent(before));
    RC_ASSERT(tree.size() == size_of(before) + 1);
  }
  void show(std::ostream& out) const override { out << "insert " << position; }
};

template <class Tree>
struct LookupCommand : Command<Tree> {
  int position;

  explicit LookupCommand(const Values& values) : position(draw(0, size_of(values))) {}
  void checkPreconditions(const Values& values) const override {
    RC_PRE(position < size_of(values));
  }
};

template <class Tree>
struct At : LookupCommand<Tree> {
  using LookupCommand<Tree>::LookupCommand, LookupCommand<Tree>::position;

  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.at(position) == before[position]);
  }
  void show(std::ostream& out) const override { out << "at " << position; }
};

template <class Tree>
struct PositionOf : LookupCommand<Tree> {
  using LookupCommand<Tree>::LookupCommand, LookupCommand<Tree>::position;

  void check_answer(const Values& before, Tree& tree) const override {
    RC_ASSERT(tree.position_of(before[position]) == position);
  }
  void show(std::ostream& out) const override { out << "position_of the value at " << position; }
};

template <class Tree>
class EachTree : public testing::Test {};
template <class Tree>
using EachTreeDeathTest = EachTree<Tree>;

using Trees = testing::Types<Treap<int, MinMaxSum>, SplayTree<int, MinMaxSum>>;
TYPED_TEST_SUITE(EachTree, Trees, );
TYPED_TEST_SUITE(EachTreeDeathTest, Trees, );

TYPED_TEST(EachTree, FollowsAVectorThroughAnyCommands) {
  using Tree = TypeParam;
  // Slices of 1 give the deepest tree, of 3 cuts without repacks, and the longer ones repacks.
  for (const int slice_length : {1, 3, 16, 64}) {
    EXPECT_TRUE(rc::check("slices of " + std::to_string(slice_length), [slice_length] {
      const Values initial = zero_to(*rc::gen::inRange(0, 200));
      Tree tree(initial, slice_length);
      rc::state::check(
          initial, tree,
          rc::state::gen::execOneOfWithArgs<Summarize<Tree>, Reverse<Tree>, Rotate<Tree>,
                                            Move<Tree>, Insert<Tree>, Erase<Tree>, At<Tree>,
                                            PositionOf<Tree>>());
    }));
  }
}

/// Whether every way of reading `tree` gives `values`.
template <class Tree>
testing::AssertionResult holds(Tree tree, const Values& values) {
  tree.check_invariants();
  for (int position = 0; position < size_of(values); ++position) {
    if (tree.at(position) != values[position] || tree.position_of(values[position]) != position) {
      return testing::AssertionFailure() << "a lookup is wrong at position " << position;
    }
  }
  if (tree.to_vector() != values) return testing::AssertionFailure() << "to_vector() is wrong";
  return testing::AssertionSuccess();
}

/// Calls `check(tree, values)` for each small size and slice length, with reversals pending.
template <class Tree, class Check>
void for_each_small_tree(Check check) {
  for (const int slice_length : {1, 2, 5, 64}) {
    for (int n = 0; n <= 16 && !testing::Test::HasFailure(); ++n) {
      SCOPED_TRACE(testing::Message() << "n = " << n << ", slices of " << slice_length);
      Values values = zero_to(n);
      Tree tree(values, slice_length);
      tree.reverse(n / 3, n);
      std::reverse(values.begin() + n / 3, values.end());
      tree.reverse(0, n);
      std::ranges::reverse(values);
      check(tree, values);
    }
  }
}

TYPED_TEST(EachTree, SummarizesAndReversesEveryRange) {
  for_each_small_tree<TypeParam>([](const TypeParam& start, const Values& values) {
    for (int first = 0; first <= size_of(values); ++first) {
      for (int last = first; last <= size_of(values); ++last) {
        SCOPED_TRACE(testing::Message() << first << ' ' << last);
        TypeParam tree = start;
        ASSERT_EQ(tree.summarize(first, last), summary_of(values, first, last));
        ASSERT_TRUE(holds(tree, values));

        tree = start;
        Values expected = values;
        std::reverse(expected.begin() + first, expected.begin() + last);
        ASSERT_EQ(tree.reverse(first, last), summary_of(values, first, last));
        ASSERT_TRUE(holds(tree, expected));
      }
    }
  });
}

TYPED_TEST(EachTree, RotatesEveryRangeByEveryAmount) {
  for_each_small_tree<TypeParam>([](const TypeParam& start, const Values& values) {
    for (int first = 0; first <= size_of(values); ++first) {
      for (int middle = first; middle <= size_of(values); ++middle) {
        for (int last = middle; last <= size_of(values); ++last) {
          TypeParam tree = start;
          Values expected = values;
          std::rotate(expected.begin() + first, expected.begin() + middle, expected.begin() + last);
          ASSERT_EQ(tree.rotate(first, middle, last), summary_of(values, first, last));
          ASSERT_TRUE(holds(tree, expected)) << first << ' ' << middle << ' ' << last;
        }
      }
    }
  });
}

TYPED_TEST(EachTree, MovesFromEveryPositionToEveryPosition) {
  for_each_small_tree<TypeParam>([](const TypeParam& start, const Values& values) {
    for (int from = 0; from < size_of(values); ++from) {
      for (int to = 0; to < size_of(values); ++to) {
        TypeParam tree = start;
        Values expected = values;
        tree.move(from, to);
        move_value(expected, from, to);
        ASSERT_TRUE(holds(tree, expected)) << from << ' ' << to;
      }
    }
  });
}

TYPED_TEST(EachTree, InsertsAtEveryPosition) {
  for_each_small_tree<TypeParam>([](const TypeParam& start, const Values& values) {
    for (int position = 0; position <= size_of(values); ++position) {
      TypeParam tree = start;
      Values expected = values;
      tree.insert(position, 99);
      expected.insert(expected.begin() + position, 99);
      ASSERT_TRUE(holds(tree, expected)) << position;
    }
  });
}

TYPED_TEST(EachTree, ErasesEveryRange) {
  for_each_small_tree<TypeParam>([](const TypeParam& start, const Values& values) {
    for (int first = 0; first <= size_of(values); ++first) {
      for (int last = first; last <= size_of(values); ++last) {
        TypeParam tree = start;
        Values expected = values;
        expected.erase(expected.begin() + first, expected.begin() + last);
        ASSERT_EQ(tree.erase(first, last), summary_of(values, first, last));
        ASSERT_TRUE(holds(tree, expected)) << first << ' ' << last;
      }
    }
  });
}

TEST(Sequence, LetsGoOfErasedValues) {
  const auto value = std::make_shared<int>();
  Treap<std::shared_ptr<int>> queue(std::vector(100, value));
  for (int step = 0; step < 10'000; ++step) {
    queue.insert(queue.size(), value);
    queue.erase(0, 1);
  }
  EXPECT_EQ(queue.size(), 100);
  EXPECT_LT(value.use_count(), 400);
}

TYPED_TEST(EachTree, StaysASortedMultisetWhenInsertingAtTheLowerBound) {
  std::mt19937 random(1);
  TypeParam tree;
  Values sorted;
  for (int step = 0; step < 1000; ++step) {
    const int key = static_cast<int>(random() % 300) - 150;
    const auto place = std::ranges::lower_bound(sorted, key);
    const int rank = tree.lower_bound(key);
    ASSERT_EQ(rank, place - sorted.begin()) << "step " << step;
    tree.insert(rank, key);
    sorted.insert(place, key);
  }
  EXPECT_EQ(tree.to_vector(), sorted);
}

TYPED_TEST(EachTree, FindsLowerBoundsUnderAPendingReversal) {
  for (const int slice_length : {1, 4, 64}) {
    Values descending = zero_to(30);
    std::ranges::reverse(descending);
    for (int key = -1; key <= 31; ++key) {
      TypeParam tree(descending, slice_length);
      tree.reverse(0, 30);
      EXPECT_EQ(tree.lower_bound(key), std::clamp(key, 0, 30)) << "slices of " << slice_length;
    }
  }
}

TYPED_TEST(EachTree, SummarizesTheExtremesOfIntWithoutOverflow) {
  constexpr int low = std::numeric_limits<int>::min();
  constexpr int high = std::numeric_limits<int>::max();
  TypeParam tree({high, high, low, low});
  EXPECT_EQ(tree.summarize(0, 2), (MinMaxSum{high, high, 2LL * high}));
  EXPECT_EQ(tree.summarize(2, 4), (MinMaxSum{low, low, 2LL * low}));
  EXPECT_EQ(tree.summarize(0, 4), (MinMaxSum{low, high, -2}));
}

TEST(Sequence, HoldsValuesOtherThanInts) {
  SplayTree<std::string> words({"d", "b", "a"});
  words.reverse(0, 3);
  words.insert(words.lower_bound("c"), "c");
  EXPECT_EQ(words.to_vector(), (std::vector<std::string>{"a", "b", "c", "d"}));

  Treap<bool> bits({false, false, true});
  EXPECT_EQ(bits.lower_bound(true), 2);
}

// Matching the message tells a failed assertion from a crash that follows a missing one.
constexpr const char* failed_assertion = "(sequence|value_index).hpp.*Assertion";

TYPED_TEST(EachTreeDeathTest, AbortsOnAPositionOutsideTheSequence) {
  TypeParam tree(zero_to(3));
  EXPECT_DEATH(tree.at(-1), failed_assertion);
  EXPECT_DEATH(tree.at(3), failed_assertion);
  EXPECT_DEATH(tree.insert(-1, 7), failed_assertion);
  EXPECT_DEATH(tree.insert(4, 7), failed_assertion);
  EXPECT_DEATH(tree.move(-1, 0), failed_assertion);
  EXPECT_DEATH(tree.move(0, 3), failed_assertion);
  EXPECT_DEATH(tree.move(3, 3), failed_assertion);
}

TYPED_TEST(EachTreeDeathTest, AbortsOnABadRange) {
  TypeParam tree(zero_to(3));
  EXPECT_DEATH(tree.summarize(-1, 2), failed_assertion);
  EXPECT_DEATH(tree.reverse(2, 1), failed_assertion);
  EXPECT_DEATH(tree.reverse(0, 4), failed_assertion);
  EXPECT_DEATH(tree.rotate(1, 0, 2), failed_assertion);
  EXPECT_DEATH(tree.rotate(0, 3, 2), failed_assertion);
}

TYPED_TEST(EachTreeDeathTest, AbortsOnThePositionOfAnAbsentValue) {
  TypeParam tree({0, 2});
  EXPECT_DEATH(tree.position_of(-1), failed_assertion);
  EXPECT_DEATH(tree.position_of(1), failed_assertion);
  EXPECT_DEATH(tree.position_of(100), failed_assertion);
  tree.erase(tree.position_of(2), 2);
  EXPECT_DEATH(tree.position_of(2), failed_assertion);
}

TYPED_TEST(EachTreeDeathTest, AbortsOnAPositionAmongNegativeOrRepeatedValues) {
  EXPECT_DEATH(TypeParam({1, -1}).position_of(1), failed_assertion);
  EXPECT_DEATH(TypeParam({1, 2, 1}).position_of(2), failed_assertion);
}

TYPED_TEST(EachTreeDeathTest, AbortsOnSlicesOfNoLength) {
  EXPECT_DEATH(TypeParam(zero_to(3), 0), failed_assertion);
}

}  // namespace
}  // namespace lockstep
