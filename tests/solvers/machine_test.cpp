// The machine's engine, and the library's trees under it.
#include "lockstep/machine.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <map>
#include <set>

#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"

namespace lockstep::machine_test {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using Numbers = std::vector<long long>;

constexpr MachineOptions brief{
    .cases = 300, .search_time = 600, .shrink_time = 600, .time_limit = 5};

/// A stack whose `peek` calls `fault` when it holds three numbers or more.
Machine<Numbers> stack_with(void (*fault)()) {
  Machine<Numbers> machine;
  machine.op("push", [](Numbers& s, Draw& draw) { s.push_back(draw.integer(-1000, 1000)); });
  machine.op("pop", [](Numbers& s, Draw& draw) {
    draw.assume(!s.empty());
    s.pop_back();
  });
  machine.op("peek", [fault](Numbers& s) {
    if (s.size() >= 3) fault();
    same(s.empty(), s.size() < 1);
  });
  return machine;
}

constexpr std::string_view three_pushes = "push 0\npush 0\npush 0\npeek\n";

TEST(Machine, AMismatchShowsItsFewestOperationsAndBothValues) {
  const MachineResult result = stack_with([] { same(Numbers{1, 2}, std::set{1, 3}); }).run(brief);
  EXPECT_EQ(result.verdict, "wrong-answer");
  EXPECT_EQ(result.operations, three_pushes);
  EXPECT_EQ(result.detail, "expected `[1, 3]`, got `[1, 2]`");
  EXPECT_THAT(result.failure->place, HasSubstr("machine_test.cpp:"));
  EXPECT_EQ(result.exit_code(), 1);
}

TEST(Machine, CrashesExitsAndExceptionsShrinkToo) {
  for (void (*fault)() : std::initializer_list<void (*)()>{
           [] { std::abort(); }, [] { _exit(0); }, [] { throw std::runtime_error("full"); }}) {
    const MachineResult result = stack_with(fault).run(brief);
    EXPECT_THAT(result.verdict, AnyOf("runtime-error", "sanitizer"));
    EXPECT_EQ(result.operations, three_pushes);
  }
}

TEST(Machine, AHangIsAFinding) {
  const auto spin = [] {
    for (volatile bool is_stuck = true; is_stuck;) continue;
  };
  const MachineResult result = stack_with(spin).replay(three_pushes, {.time_limit = 0.05});
  EXPECT_EQ(result.verdict, "time-limit");
  EXPECT_EQ(result.operations, three_pushes);
}

TEST(Machine, AFailureThatNeedsEarlierCasesSaysSo) {
  static int states = 0;
  struct Counted {
    int number = ++states;
  };
  Machine<Counted> machine;
  machine.op("look", [](Counted& s) { same(s.number < 10, true); });
  const MachineResult result = machine.run(brief);
  ASSERT_EQ(result.verdict, "wrong-answer");
  EXPECT_TRUE(result.failure->needs_history);
}

TEST(Machine, APickIsSavedAndShrunkByItsKey) {
  using Map = std::map<int, std::string>;
  Machine<Map> machine;
  machine.op("put", [](Map& s, Draw& draw) { s[draw.integer(0, 1'000'000)] = "x"; });
  machine.op("get", [](Map& s, Draw& draw) { same(draw.pick(s).first >= 500, false); });
  EXPECT_EQ(machine.run(brief).operations, "put 500\nget 500\n");
  EXPECT_TRUE(machine.replay("put 900\nput 7\nget 7"));
}

TEST(Machine, DrawsStayInTheirBoundsAndReachBothEnds) {
  Machine<int> machine;
  machine.op("draw", [](int& ends, Draw& draw) {
    const long long any = draw.integer(LLONG_MIN, LLONG_MAX);
    ends |= (any == LLONG_MIN ? 1 : 0) | (any == LLONG_MAX ? 2 : 0);
    const long long top = draw.integer(LLONG_MAX - 1, LLONG_MAX);
    const auto [first, last] = draw.range(5U);
    same(top >= LLONG_MAX - 1 && 0 <= first && first < last && last <= 5, true);
    same(draw.pick({3, 5}) % 2, 1);
  });
  EXPECT_TRUE(machine.run(brief));
  machine.check([](int ends) { return ends != 3; });
  EXPECT_EQ(machine.run({.search_time = 600, .shrink_time = 0}).verdict, "wrong-answer");
}

TEST(Machine, StructuresGrowFarPastWhereEqualOddsWouldLeaveThem) {
  auto machine = stack_with([] {});
  machine.check([](const Numbers& s) { return s.size() < 1000; });
  EXPECT_EQ(machine.run({.search_time = 600, .shrink_time = 0}).verdict, "wrong-answer");
}

TEST(Machine, OkNeedsEvidence) {
  Machine<Numbers> machine;
  EXPECT_EQ(machine.run(brief).detail, "the machine has no operation");
  machine.op("read", [](Numbers& s, Draw& draw) { same(draw.pick(s), 0); });
  EXPECT_EQ(machine.run(brief).detail, "every operation was skipped");
  machine.op("idle", [](Numbers&) {});
  EXPECT_THAT(machine.run(brief).detail, HasSubstr("nothing was compared"));
  EXPECT_EQ(machine.run(brief).exit_code(), 2);
  machine.check([](Numbers& s) { return s.empty(); });
  EXPECT_TRUE(machine.run(brief));
  EXPECT_EQ(machine.run(brief).never_run, std::vector<std::string>{"read"});
}

TEST(Machine, ARegressionTestComesFirstAndMustFit) {
  auto machine = stack_with([] { same(1, 2); });
  for (const char* const text : {"shove 1", "push one", "push 5000", "push 1 2", "pop"})
    EXPECT_THROW(static_cast<void>(machine.replay(text)), std::invalid_argument) << text;
  const MachineResult result =
      machine.regression("push 7\r\n# Why.\npush 8\npush 9\npeek").run(brief);
  EXPECT_EQ(result.operations, "push 7\npush 8\npush 9\npeek\n");
  EXPECT_EQ(result.totals.cases, 1U);
}

TEST(Machine, ShardsShareTheCasesOfOneSeed) {
  // From the third on, a guided case edits what its own shard has seen.
  const std::uint64_t cases = internal::machine::Coverage::is_available() ? 2 : 101;
  const auto operations = [&](std::uint64_t index, std::uint64_t count) {
    return stack_with([] {})
        .run({.cases = cases, .search_time = 600, .shard_index = index, .shard_count = count})
        .totals.longest;
  };
  EXPECT_EQ(std::max(operations(0, 2), operations(1, 2)), operations(0, 1));
  EXPECT_NE(operations(0, 2), operations(1, 2));
}

TEST(Machine, AFuzzersBytesAreACase) {
  auto machine = stack_with([] { same(1, 2); });
  constexpr std::array<std::uint8_t, 10> bytes = {0, 0, 7, 0, 0, 8, 0, 0, 9, 2};
  EXPECT_EQ(machine.fuzz(bytes.data(), bytes.size() - 1), 0);
  EXPECT_DEATH(machine.fuzz(bytes.data(), bytes.size()), "push 7\n  push 8\n  push 9\n  peek");
}

TEST(Machine, SameComparesByValue) {
  struct Opaque {
    int value;
    bool operator==(const Opaque&) const = default;
  };
  EXPECT_NO_THROW(same(std::vector{std::pair(1U, 'a')}, std::map<long, char>{{1, 'a'}}));
  EXPECT_NO_THROW(same(std::optional<int>(), std::nullopt));
  EXPECT_NO_THROW(same(std::string("ab"), "ab"));
  EXPECT_THROW(same(-1, UINT_MAX), std::logic_error);
  EXPECT_THROW(same(std::optional(-1), std::optional(UINT_MAX)), std::logic_error);
  EXPECT_THROW(same(Numbers{1}, Numbers{1, 2}), std::logic_error);
  EXPECT_THROW(same(Opaque{1}, Opaque{2}), std::logic_error);
}

/// Two sequences that values move between, in slices so short that small cases make deep trees.
template <class Tree>
struct Trees {
  Tree tree{{}, 3};
  Tree spare{{}, 3};
  Numbers model;
  Numbers spare_model;

  std::span<long long> values(long long first, long long last) {
    return std::span(model).subspan(first, last - first);
  }
};

template <class Tree, class State = Trees<Tree>>
MachineResult test_tree() {
  Machine<State> machine;
  machine.op("insert", [](State& s, Draw& draw) {
    const auto i = draw.integer(0, std::ssize(s.model));
    const auto x = draw.integer(-1'000'000'000, 1'000'000'000);
    s.tree.insert(i, x);
    s.model.insert(s.model.begin() + i, x);
  });
  machine.op("erase", [](State& s, Draw& draw) {
    const auto [l, r] = draw.range(s.model.size());
    s.tree.erase(l, r);
    s.model.erase(s.model.begin() + l, s.model.begin() + r);
  });
  machine.op("reverse", [](State& s, Draw& draw) {
    const auto [l, r] = draw.range(s.model.size());
    s.tree.reverse(l, r);
    std::ranges::reverse(s.values(l, r));
  });
  machine.op("apply", [](State& s, Draw& draw) {
    const auto [l, r] = draw.range(s.model.size());
    const auto scale = draw.integer(-1, 1);
    const auto offset = draw.integer(-1'000'000'000, 1'000'000'000);
    s.tree.apply(l, r, {scale, offset});
    for (long long& x : s.values(l, r)) x = scale * x + offset;
  });
  machine.op("summarize", [](State& s, Draw& draw) {
    const auto [l, r] = draw.range(s.model.size());
    const auto [min, max, sum] = s.tree.summarize(l, r);
    const auto values = s.values(l, r);
    same(std::tuple(min, max, sum), std::tuple(std::ranges::min(values), std::ranges::max(values),
                                               std::accumulate(values.begin(), values.end(), 0LL)));
  });
  machine.op("split", [](State& s, Draw& draw) {
    const auto i = draw.integer(0, std::ssize(s.model));
    s.spare.append(s.tree.split(i));
    s.spare_model.insert(s.spare_model.end(), s.model.begin() + i, s.model.end());
    s.model.resize(i);
  });
  machine.op("append", [](State& s) {
    s.tree.append(s.spare.split(0));
    s.model.insert(s.model.end(), s.spare_model.begin(), s.spare_model.end());
    s.spare_model.clear();
  });
  machine.op("read", [](State& s) { same(s.tree.to_vector(), s.model); });
  machine.check([](State& s) { s.tree.check_invariants(); });
  return machine.run({.cases = 2000, .search_time = 600, .time_limit = 5, .max_operations = 400});
}

TEST(Machine, TheTreapAgreesWithAVector) {
  const MachineResult result = test_tree<Treap<long long, MinMaxSum64, Affine<long long>>>();
  EXPECT_TRUE(result && result.never_run.empty()) << result;
}

TEST(Machine, TheSplayTreeAgreesWithAVector) {
  const MachineResult result = test_tree<SplayTree<long long, MinMaxSum64, Affine<long long>>>();
  EXPECT_TRUE(result && result.never_run.empty()) << result;
}

}  // namespace lockstep::machine_test
