// The recipes that every format gets, and the patterns behind them.
#include "gen/recipe/extremes.hpp"

#include <set>

#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

std::vector<std::string> extreme_inputs(const std::string& format_text) {
  const Format format = parse_format(format_text);
  std::vector<std::string> inputs;
  for (const Recipe& recipe : extreme_recipes(format))
    inputs.push_back(write(format, generate(format, recipe, 1)));
  return inputs;
}

std::vector<Value> drawn(const std::string& field, const std::string& pattern) {
  const Format format = parse_format("a:" + field);
  return values_of(format, generate(format, {.patterns = {{"a", Pattern::parse(pattern)}}}, 1),
                   "a");
}

TEST(Extremes, ADirectedGraphGetsAHeavyPathFromItsFirstVertex) {
  EXPECT_THAT(extreme_inputs("n:[1, 3] m:[0, 9]\ngraph(n, m, directed) w:[1, 7]"),
              testing::Contains(testing::AnyOf("3 2\n1 2 7\n2 3 7\n", "3 2\n2 3 7\n1 2 7\n")));
}

TEST(Extremes, APatternIsHalfAsLongAsItsTextAndAlsoAsLong) {
  const auto inputs =
      extreme_inputs("n:[1, 8] m:[1, n]\ns:string(n, \"a-z\")\np:string(m, \"a-z\")");
  EXPECT_THAT(inputs,
              testing::IsSupersetOf({"8 4\naaaaaaaa\naaaa\n", "8 8\nzzzzzzzz\nzzzzzzzz\n"}));
}

TEST(Extremes, AThueMorseStringHasAPowerOfTwoAsItsLength) {
  EXPECT_THAT(extreme_inputs("n:[1, 11]\ns:string(n, \"a-z\")"),
              testing::Contains("8\nabbabaab\n"));
}

TEST(Extremes, SignedValuesAreAllZeroOnce) {
  EXPECT_THAT(extreme_inputs("a:list(5, [-1e9, 1e9])"), testing::Contains("0 0 0 0 0\n"));
}

TEST(SingleOperationPhases, EachModeOfAnOperationGetsEachOrder) {
  const Format format = parse_format("n:[1, 9]\nrepeat 3\n  case 1 x:[1, n] mode:{T, B}\n  case 2");
  std::set<std::string> inputs;
  for (const Phase& phase : single_operation_phases(format))
    inputs.insert(write(format, generate(format, {.phases = {phase}}, 1)));
  EXPECT_THAT(inputs, testing::IsSupersetOf({"9\n1 1 T\n1 3 T\n1 5 T\n", "9\n1 9 B\n1 8 B\n1 7 B\n",
                                             "9\n2\n2\n2\n"}));
}

TEST(Patterns, FibonacciIsTheWordOfThatName) {
  std::vector<Value> shorter = {0};
  std::vector<Value> word = {0, 1};
  while (word.size() < 10'946) {
    shorter.insert(shorter.begin(), word.begin(), word.end());
    word.swap(shorter);
  }
  EXPECT_EQ(drawn("list(10946, [0, 9])", "fibonacci"), word);
}

TEST(Patterns, MirroredIsAPalindromeOfSeveralValues) {
  const auto values = drawn("list(9, [0, 1e9])", "mirrored");
  EXPECT_TRUE(std::equal(values.begin(), values.end(), values.rbegin()));
  EXPECT_EQ(std::set(values.begin(), values.end()).size(), 5);
}

TEST(Patterns, MostlyOneEndHasItsNeighbourAsOftenAsItSays) {
  const auto values = drawn("list(8000, [0, 9])", "mostly-highest 8");
  EXPECT_NEAR(std::ranges::count(values, 8), 1000, 150);
  EXPECT_EQ(std::ranges::count(values, 8) + std::ranges::count(values, 9), 8000);
}

TEST(Patterns, NotableNumbersHaveTheKnownExtremes) {
  constexpr Value prime = 999'999'937;
  EXPECT_THAT(
      drawn("list(2000, [1, 1e18])", "notable"),
      testing::IsSupersetOf<Value>({999'999'999'999'999'989, prime * prime, prime * 999'999'929,
                                    897'612'484'786'617'600, 341'550'071'728'321}));
}

}  // namespace
}  // namespace lockstep::gen
