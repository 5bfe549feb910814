// Actions, summaries that do not commute, searches, iteration, split and append, against vectors.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "lockstep/modular.hpp"
#include "lockstep/monoid.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"

namespace lockstep::lazy_test {
namespace {

static_assert(std::random_access_iterator<Treap<int>::iterator>);
static_assert(std::ranges::random_access_range<SplayTree<std::string>>);

/// The whole text of a range, so that anything out of order shows.
struct Text {
  std::string letters;

  static Text of(char letter) { return {std::string(1, letter)}; }
  Text operator+(const Text& back) const { return {letters + back.letters}; }
  bool operator==(const Text&) const = default;
};

/// An affine map of the alphabet. Such maps do not commute either.
struct Cipher {
  int scale = 1;
  int shift = 0;

  char operator()(char letter) const {
    return static_cast<char>('a' + (scale * (letter - 'a') + shift) % 23);
  }
  Text operator()(Text text, int count) const {
    EXPECT_TRUE(count >= 1 && count == std::ssize(text.letters));
    for (char& letter : text.letters) letter = (*this)(letter);
    return text;
  }
  Cipher operator*(const Cipher& earlier) const {
    return {scale * earlier.scale % 23, (scale * earlier.shift + shift) % 23};
  }
};

std::string alphabet(int n) {
  std::string letters;
  for (int index = 0; index < n; ++index) letters += static_cast<char>('a' + index % 23);
  return letters;
}

template <class Model, class Action>
void apply_to(Model& model, int first, int last, const Action& action) {
  for (int index = first; index < last; ++index) model[index] = action(model[index]);
}

/// Whether every way of reading `tree` gives `text`.
template <class Tree>
testing::AssertionResult spells(const Tree& tree, const std::string& text) {
  tree.check_invariants();
  // Each reads a copy, since reading pushes, which would hide a missing push from the next.
  Tree iterated = tree;
  if (std::ranges::equal(iterated, text) && std::ranges::equal(Tree(tree).to_vector(), text) &&
      Tree(tree).summarize(0, tree.size()).letters == text) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the tree does not spell " << text;
}

/// Calls `check(tree, text, first, last)` on every range of small trees with changes pending.
template <class Tree, class Check>
void for_every_range(Check check) {
  for (const int slice_length : {1, 3, 64}) {
    for (int n = 0; n <= 12 && !testing::Test::HasFailure(); ++n) {
      std::string text = alphabet(n);
      Tree tree({text.begin(), text.end()}, slice_length);
      for (const int first : {n / 3, 0}) {
        tree.reverse(first, n);
        std::reverse(text.begin() + first, text.end());
        tree.apply(0, n - first, {2 + first, 5});
        apply_to(text, 0, n - first, Cipher{2 + first, 5});
      }
      for (int first = 0; first <= n; ++first) {
        for (int last = first; last <= n; ++last) {
          SCOPED_TRACE(testing::Message() << "n = " << n << ", slices of " << slice_length << ", "
                                          << first << ' ' << last);
          check(tree, text, first, last);
        }
      }
    }
  }
}

template <class Tree>
class TextTree : public testing::Test {};
using TextTrees = testing::Types<Treap<char, Text, Cipher>, SplayTree<char, Text, Cipher>>;
TYPED_TEST_SUITE(TextTree, TextTrees, );

TYPED_TEST(TextTree, SummarizesReversesAndActsOnEveryRange) {
  for_every_range<TypeParam>([](TypeParam tree, std::string text, int first, int last) {
    EXPECT_EQ(TypeParam(tree).summarize(first, last).letters, text.substr(first, last - first));
    EXPECT_EQ(tree.reverse(first, last).letters, text.substr(first, last - first));
    std::reverse(text.begin() + first, text.begin() + last);
    EXPECT_TRUE(spells(tree, text));
    tree.apply(first / 2, last, {3, 1});
    apply_to(text, first / 2, last, Cipher{3, 1});
    EXPECT_TRUE(spells(tree, text));
  });
}

TYPED_TEST(TextTree, FindsEveryRangeFromEitherEnd) {
  for_every_range<TypeParam>([](TypeParam tree, const std::string& text, int first, int last) {
    const std::string range = text.substr(first, last - first);
    EXPECT_EQ(TypeParam(tree).max_right(
                  first, [&](const Text& seen) { return range.starts_with(seen.letters); }),
              last);
    EXPECT_EQ(tree.min_left(last, [&](const Text& seen) { return range.ends_with(seen.letters); }),
              first);
    EXPECT_TRUE(spells(tree, text));
  });
}

TYPED_TEST(TextTree, SplitsOutEveryRangeAndAppendsIt) {
  for_every_range<TypeParam>([](TypeParam tree, const std::string& text, int first, int last) {
    TypeParam after = tree.split(last);
    TypeParam range = tree.split(first);
    EXPECT_TRUE(spells(range, text.substr(first, last - first)));
    after.append(std::move(tree));
    after.append(std::move(range));
    EXPECT_TRUE(spells(after, text.substr(last) + text.substr(0, last)));
  });
}

/// Several trees and their vectors, which trade values under random operations.
template <class Tree, class Summary, class Action>
class RandomRun {
 public:
  using Value = typename Tree::value_type;
  using Model = std::vector<Value>;

  RandomRun(int seed, Value (*make_value)(int), Action (*make_action)(int, int))
      : random_(seed), make_value_(make_value), make_action_(make_action) {
    for (int count = 0; count < 4; ++count) {
      trees_.emplace_back();
      models_.emplace_back();
      start_afresh(trees_.back(), models_.back());
    }
  }

  void step() {
    const int index = up_to(3);
    Tree& tree = trees_[index];
    Model& model = models_[index];
    const int other = (index + 1 + up_to(2)) % 4;
    if (up_to(4) == 0) {
      trade(tree, model, trees_[other], models_[other]);
    } else {
      edit(tree, model);
    }
    tree.check_invariants();
    ASSERT_EQ(tree.size(), std::ssize(model));
    const int first = up_to(tree.size());
    const int last = first + up_to(tree.size() - first);
    Summary expected{};
    for (int at = first; at < last; ++at) expected = expected + Summary::of(model[at]);
    ASSERT_TRUE(tree.summarize(first, last) == expected);
    ASSERT_TRUE(first == last || tree.at(first) == model[first]);
    ASSERT_TRUE(up_to(30) > 0 || std::ranges::equal(trees_[other], models_[other]));
  }

 private:
  int up_to(int most) { return static_cast<int>(random_() % (most + 1)); }

  void start_afresh(Tree& tree, Model& model) {
    model.resize(up_to(80));
    for (Value& value : model) value = make_value_(up_to(22));
    tree = Tree(model, 1 << up_to(6));
  }

  void trade(Tree& tree, Model& model, Tree& other_tree, Model& other_model) {
    const int position = up_to(tree.size());
    switch (up_to(15)) {
      case 0: start_afresh(tree, model); return;
      case 1:
        tree = other_tree;
        model = other_model;
        return;
      case 2:
        other_tree = tree.split(position);
        other_model.clear();
        break;
      default: other_tree.append(tree.split(position));
    }
    other_model.insert(other_model.end(), model.begin() + position, model.end());
    model.resize(position);
  }

  void edit(Tree& tree, Model& model) {
    const int first = up_to(tree.size());
    const int last = first + up_to(tree.size() - first);
    const int middle = first + up_to(std::min(last - first, 3));
    const Value value = make_value_(up_to(22));
    const auto at = model.begin();
    switch (up_to(5)) {
      case 0:
        tree.insert(first, value);
        model.insert(at + first, value);
        break;
      case 1:
        tree.erase(first, middle);
        model.erase(at + first, at + middle);
        break;
      case 2:
        tree.reverse(first, last);
        std::reverse(at + first, at + last);
        break;
      case 3:
        tree.rotate(first, middle, last);
        std::rotate(at + first, at + middle, at + last);
        break;
      case 4:
        if (first < last) tree.set(first, model[first] = value);
        break;
      default:
        if constexpr (!std::is_same_v<Action, NoAction>) {
          const int scale = up_to(22);
          const Action action = make_action_(scale, up_to(22));
          tree.apply(first, last, action);
          apply_to(model, first, last, action);
        }
    }
  }

  std::mt19937 random_;
  Value (*make_value_)(int);
  Action (*make_action_)(int, int);
  std::vector<Tree> trees_;
  std::vector<Model> models_;
};

template <class Value, class Summary, class Action>
void follow_vectors(Value (*make_value)(int), Action (*make_action)(int, int)) {
  for (int seed = 1; seed <= 5; ++seed) {
    RandomRun<Treap<Value, Summary, Action>, Summary, Action> treaps(seed, make_value, make_action);
    RandomRun<SplayTree<Value, Summary, Action>, Summary, Action> splays(seed, make_value,
                                                                         make_action);
    for (int step = 0; step < 2000; ++step) {
      ASSERT_NO_FATAL_FAILURE(treaps.step()) << "treap, seed " << seed << ", step " << step;
      ASSERT_NO_FATAL_FAILURE(splays.step()) << "splay, seed " << seed << ", step " << step;
    }
  }
}

char letter_of(int number) { return static_cast<char>('a' + number); }

TEST(RandomOperations, KeepTextInOrder) {
  follow_vectors<char, Text, NoAction>(letter_of, nullptr);
}

TEST(RandomOperations, KeepTextAndActionsInOrder) {
  follow_vectors<char, Text, Cipher>(letter_of, [](int a, int b) { return Cipher{a, b}; });
}

using Mint = Modular<998244353>;

TEST(RandomOperations, KeepModularSums) {
  follow_vectors<Mint, Sum<Mint>, Affine<Mint>>([](int x) { return Mint(-x); },
                                                [](int a, int b) { return Affine<Mint>(-a, -b); });
}

TEST(RandomOperations, KeepTheExtremesOf64BitValues) {
  using Long = std::int64_t;
  follow_vectors<Long, MinMaxSum64, Affine<Long>>(
      [](int x) { return Long{x - 11} << 58; },
      [](int a, int b) { return Affine<Long>(a % 3 - 1, Long{b - 11} << 35); });
}

TEST(Affine, AddsMultipliesAndAssigns) {
  Treap<int, MinMaxSum, Affine<int>> tree({1, 2, 3, 4});
  tree.apply(0, 3, Affine<int>::add(10));
  tree.apply(1, 4, Affine<int>::multiply(-1));
  tree.apply(2, Affine<int>::assign(7));
  EXPECT_EQ(tree.to_vector(), (std::vector{11, -12, 7, -4}));
  EXPECT_TRUE(tree.summarize(0, 4) == (MinMaxSum{-12, 11, 2}));
}

TEST(Affine, IsExactWhenOnlyTheComposedActionOverflows) {
  constexpr int big = std::numeric_limits<int>::max();
  SplayTree<int, MinMaxSum, Affine<int>> tree(std::vector(100, 1), 4);
  for (int round = 0; round < 5; ++round) tree.apply(0, 100, {big, 1 - big});
  tree.apply(0, 100, Affine<int>::multiply(big));
  EXPECT_TRUE(tree.summarize(3, 93) == (MinMaxSum{big, big, 90LL * big}));
}

TEST(Affine, KeepsASortedSequenceSearchable) {
  Treap<double, NoSummary, Affine<double>> tree({1, 2, 3, 4, 5}, 2);
  tree.apply(2, 5, Affine<double>::add(0.5));
  EXPECT_EQ(tree.lower_bound(4.25), 3);
}

TEST(Modular, ReducesAnyIntegerUnderTheLargestModulus) {
  constexpr int prime = std::numeric_limits<int>::max();
  using Big = Modular<prime>;
  EXPECT_EQ(Big(-1).val(), prime - 1);
  EXPECT_EQ(Big(std::numeric_limits<std::int64_t>::min()).val(), prime - 2);
  EXPECT_EQ(Big(std::numeric_limits<std::uint64_t>::max()).val(), 3);
  EXPECT_EQ(Big(-1) + Big(-1), Big(-2));
  EXPECT_EQ(Big(1) - Big(2), Big(-1));
  EXPECT_EQ(Big(-2) * Big(-3), Big(6));
  EXPECT_EQ(weighted_sum(Big(-1), Big(-1), Big(-1), prime - 1), Big(2));
  EXPECT_EQ((Treap<int, Sum<Big>>(std::vector(99, -1)).summarize(1, 98).sum), Big(-97));
}

int larger(int a, int b) { return std::max(a, b); }
int plus(int a, int b) { return a + b; }
int zero() { return 0; }

TEST(Monoid, TakesTheFunctionsOfALazySegmentTree) {
  SplayTree<int, Monoid<int, larger, zero>, Mapping<int, plus, plus, zero>> tree({3, 1, 4, 1, 5});
  tree.apply(1, 4, 10);
  tree.reverse(0, 3);
  EXPECT_EQ(tree.summarize(1, 5).product, 11);
  EXPECT_EQ(tree.min_left(5, [](auto range) { return range.product < 14; }), 1);
  tree.check_invariants();
}

TEST(Iterators, MoveBothWaysAndOutliveEdits) {
  Treap<bool> bits({true, false, false});
  const auto second = bits.begin() + 1;
  EXPECT_FALSE(*second);
  bits.set(1, true);
  EXPECT_TRUE(*second);
  EXPECT_EQ(std::vector(std::reverse_iterator(bits.end()), std::reverse_iterator(bits.begin())),
            (std::vector{false, true, true}));
}

TEST(RelatedSequences, FindPositionsAfterSplitSetAndAppend) {
  Treap<int> front({0, 1, 2, 3, 4});
  EXPECT_EQ(front.position_of(3), 3);
  Treap<int> back = front.split(2);
  back.set(0, 4);
  back.set(2, 2);
  EXPECT_EQ(back.position_of(2), 2);
  front.append(Treap<int>({9, 8}));
  EXPECT_EQ(front.position_of(8), 3);
  EXPECT_DEATH(front.position_of(3), "Assertion");
}

TEST(RelatedSequences, LetGoOfThePartThatIsDropped) {
  const auto value = std::make_shared<int>();
  Treap<std::shared_ptr<int>> queue(std::vector(100, value));
  for (int step = 0; step < 10'000; ++step) {
    queue.insert(queue.size(), value);
    queue = queue.split(1);
  }
  EXPECT_LT(value.use_count(), 400);
}

TEST(SequenceDeathTest, AbortsOnBadArgumentsToActionsSplitsAndSearches) {
  Treap<int, MinMaxSum, Affine<int>> tree({1, 2, 3});
  const auto always = [](MinMaxSum) { return true; };
  const char* const message = "sequence.hpp.*Assertion";
  EXPECT_DEATH(tree.set(3, 0), message);
  EXPECT_DEATH(tree.apply(2, 1, {}), message);
  EXPECT_DEATH(tree.apply(3, {}), message);
  EXPECT_DEATH((void)tree.split(4), message);
  EXPECT_DEATH(tree.max_right(4, always), message);
  EXPECT_DEATH(tree.min_left(-1, always), message);
  EXPECT_DEATH(tree.max_right(0, [](MinMaxSum) { return false; }), message);
}

}  // namespace
}  // namespace lockstep::lazy_test
