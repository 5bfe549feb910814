// What the interface hides: how deep the trees get, and whether the checker sees damage.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "lockstep/problems/array.hpp"
#include "lockstep/problems/bookcase.hpp"
#include "lockstep/problems/bubble.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"
#include "tests/solvers/full_size.hpp"

namespace lockstep::internal {
namespace {

using test::full_size;
using test::on_judge_stack;

/// Cost is measured in edges walked, which does not depend on the machine.
struct Lookups {
  int longest = 0;
  std::int64_t total = 0;
};

template <class Balance>
struct Measured : Balance {
  static inline Lookups lookups;

  template <class Forest>
  NodeId after_lookup(Forest& forest, NodeId root, Path path) {
    lookups.longest = std::max(lookups.longest, path.length);
    lookups.total += path.length;
    return Balance::after_lookup(forest, root, path);
  }
};

/// 1..full_size, appended one to a node, which leaves a splay tree as a single path.
template <class Balance>
auto appended_one_by_one() {
  Measured<Balance>::lookups = {};
  Sequence<int, MinMaxSum, Measured<Balance>> tree({}, 1);
  for (int position = 0; position < full_size; ++position) tree.insert(position, position + 1);
  return tree;
}

constexpr int log2_of_full_size = 19;

TEST(Shape, ASplayTreeThatIsOnePathSurvivesEveryOperation) {
  on_judge_stack([] {
    auto path = appended_one_by_one<SplayBalance>();
    path.check_invariants();
    // Each operation gets a copy, since the first would shorten the path for the others.
    const auto fresh = [&path] { return path; };
    EXPECT_EQ(fresh().at(0), 1);
    EXPECT_EQ(Measured<SplayBalance>::lookups.longest, full_size - 1);
    EXPECT_EQ(fresh().position_of(1), 0);
    EXPECT_EQ(fresh().lower_bound(2), 1);
    EXPECT_TRUE(fresh().to_vector() == one_to(full_size));
    EXPECT_EQ(fresh().rotate(1, 2, 3).sum, 5);

    auto reversed = fresh();
    reversed.reverse(0, full_size);
    reversed.insert(full_size - 1, 0);
    EXPECT_EQ(reversed.at(full_size - 2), 2);
    reversed.check_invariants();
  });
}

TEST(Shape, EachKindOfLookupShortensASplayTreesLongPath) {
  const auto path = appended_one_by_one<SplayBalance>();
  const auto expect_amortised = [&path](const char* name, auto look_up) {
    auto tree = path;
    Lookups& lookups = Measured<SplayBalance>::lookups = {};
    for (int position = 0; position < full_size; position += 10) {
      ASSERT_EQ(look_up(tree, position), position) << name;
      ASSERT_LE(lookups.total, std::int64_t{full_size} * log2_of_full_size) << name;
    }
  };
  expect_amortised("at", [](auto& tree, int i) { return tree.at(i) - 1; });
  expect_amortised("position_of", [](auto& tree, int i) { return tree.position_of(i + 1); });
  expect_amortised("lower_bound", [](auto& tree, int i) { return tree.lower_bound(i + 1); });
  expect_amortised("summarize", [](auto& tree, int i) { return tree.summarize(i, i + 5).min - 1; });
  expect_amortised("max_right", [](auto& tree, int i) {
    return tree.max_right(0, [i](MinMaxSum range) { return range.max <= i; });
  });
}

TEST(Shape, ATreapStaysShallowWhenValuesArriveInOrder) {
  on_judge_stack([] {
    auto tree = appended_one_by_one<TreapBalance>();
    tree.check_invariants();
    for (int position = 0; position < full_size; ++position) {
      ASSERT_EQ(tree.at(position), position + 1);
    }
    // The expected height is about 3 log2(n).
    EXPECT_LE(Measured<TreapBalance>::lookups.longest, 4 * log2_of_full_size);
  });
}

TEST(Shape, ATreapStaysShallowWhenTreapsOfOneSeedAreAppended) {
  using Appended = Sequence<int, NoSummary, Measured<TreapBalance>>;
  Measured<TreapBalance>::lookups = {};
  Appended tree({}, 1);
  for (int value = 0; value < 5000; ++value) tree.append(Appended({value}, 1));
  for (int round = 0; round < 3; ++round) tree.append(tree);
  for (int position = 0; position < tree.size(); ++position) {
    ASSERT_EQ(tree.at(position), position % 5000);
  }
  EXPECT_LE(Measured<TreapBalance>::lookups.longest, 4 * log2_of_full_size);
}

auto reports(const char* invariant) {
  return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(invariant));
}

/// Node 2 is the root, over nodes 1 and 3. The slices are alike, so that sums give nothing away.
class Checker : public testing::Test {
 protected:
  void SetUp() override {
    std::vector<int> values(6, 7);
    forest.reset(values);
    forest.add_slices(0, 6, 2);
    root = SplayBalance().build(forest, 1, 4);
    ASSERT_EQ(root, 2);
    ASSERT_NO_THROW(check_trees(forest, {root}));
  }

  void expect_broken(const char* invariant) const {
    EXPECT_THAT([this] { check_trees(forest, {root}); }, reports(invariant));
  }

  Forest<int, MinMaxSum, SplayBalance::NodeFields> forest;
  NodeId root = nil;
};

TEST_F(Checker, NoticesValuesInNil) {
  forest[nil].size = 1;
  expect_broken("nil is empty");
}

TEST_F(Checker, NoticesALostSubtree) {
  forest.link(root, right, nil);
  forest.pull(root);
  expect_broken("the trees hold every value");
}

TEST_F(Checker, NoticesARootWithAParent) {
  forest[root].parent = 1;
  expect_broken("the root has no parent");
}

TEST_F(Checker, NoticesAWrongParent) {
  forest[1].parent = 3;
  expect_broken("a child knows its parent");
}

TEST_F(Checker, NoticesACycle) {
  forest[3].child[left] = root;
  expect_broken("a child knows its parent");
}

TEST_F(Checker, NoticesANodeThatReplacedItsSibling) {
  forest.link(root, right, 1);
  expect_broken("siblings differ");
}

TEST_F(Checker, NoticesALinkToNoNode) {
  forest[3].child[left] = 4;
  expect_broken("a link names a node");
}

TEST_F(Checker, NoticesAWrongSize) {
  ++forest[1].size;
  expect_broken("sizes add up");
}

TEST_F(Checker, NoticesAStaleSummary) {
  --forest[root].summary.min;
  expect_broken("summaries add up");
}

TEST_F(Checker, NoticesAStaleSliceSummary) {
  ++forest[3].slice_summary.sum;
  expect_broken("a slice's summary matches its values");
}

TEST_F(Checker, NoticesAnEmptySlice) {
  forest[1].length = 0;
  expect_broken("no slice is empty");
}

TEST_F(Checker, NoticesASlicePastTheBuffer) {
  ++forest[3].first_slot;
  expect_broken("a slice lies within the buffer");
}

TEST_F(Checker, NoticesOverlappingSlices) {
  ++forest[1].first_slot;
  expect_broken("a slot knows its node");
}

/// Joins into a sound tree, but one that is no heap. Every answer stays right.
struct UnbalancedTreap : TreapBalance {
  template <class Forest>
  NodeId join(Forest& forest, NodeId front, NodeId back) {
    const NodeId root = TreapBalance::join(forest, front, back);
    forest[root].priority = 0;
    return root;
  }
};

template <class Value, class Summary>
using BrokenTree = Sequence<Value, Summary, UnbalancedTreap>;

TEST(CheckedSolvers, NoticeATreapThatIsNoHeap) {
  const auto no_heap = reports("priorities form a heap");
  EXPECT_THAT(([] { solve_array<BrokenTree, Checks::on>("2 1\n1 1 1\n"); }), no_heap);
  EXPECT_THAT(([] { solve_bookcase<BrokenTree, Checks::on>("2 1\n1 2 T\n"); }), no_heap);
  EXPECT_THAT(([] { solve_bubble<BrokenTree, Checks::on>("2 1\n1 2\n1\n"); }), no_heap);
}

}  // namespace
}  // namespace lockstep::internal
