#include "judge/compare.hpp"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

using Mode = Comparison::Mode;

std::string difference_of(std::string_view expected, std::string_view actual,
                          Comparison comparison = {}) {
  const auto difference = compare(expected, actual, comparison);
  return difference ? describe(*difference, expected, actual) : "same";
}

TEST(Compare, TokensIgnoreEveryKindOfWhiteSpace) {
  EXPECT_EQ(difference_of("1 2\n3\n", " 1\r\n2\t3 "), "same");
}

TEST(Compare, UnorderedCountsLinesOrTheTokensOfALoneLine) {
  EXPECT_EQ(difference_of("1 2\n3 4\n", "3  4\n\n1 2", {Mode::unordered}), "same");
  EXPECT_EQ(difference_of("1 2 2\n", "2\n1\n2\n", {Mode::unordered}), "same");
  EXPECT_NE(difference_of("1 2 2\n", "1 1 2\n", {Mode::unordered}), "same");
  EXPECT_EQ(difference_of("1 2\n3 4\n", "3 2\n1 2\n", {Mode::unordered}),
            "line 2, token 2: expected `4`, got `2`");
  EXPECT_EQ(difference_of("9.9999999\n2\n", "2\n10\n", {Mode::unordered, 1e-6}), "same");
  EXPECT_EQ(difference_of("1.0 a\n1.01 b\n", "1.0 b\n1.01 a\n", {Mode::unordered, 0.1}), "same");
  EXPECT_EQ(difference_of("a\nB\n", "b\nA\n", {Mode::unordered, {}, true}), "same");
}

TEST(Compare, AdviceNamesTheFlagOnlyWhereItWouldHelp) {
  const auto advice = [](auto expected, auto actual) {
    return advice_on(expected, actual, {}).value_or("none");
  };
  EXPECT_THAT(advice("YES\n", "Yes\n"), ::testing::EndsWith("--ignore-case"));
  EXPECT_THAT(advice("0.333333\n", "0.3333338\n"), ::testing::EndsWith("--tolerance 1e-6"));
  EXPECT_THAT(advice("1 2\n", "2 1\n"), ::testing::EndsWith("--compare unordered"));
  EXPECT_EQ(advice("1000000000000\n", "1000000000001\n"), "none");
  EXPECT_EQ(advice("YES\n", "no\n"), "none");
}

TEST(Compare, TheFirstDifferenceHasItsLineAndToken) {
  EXPECT_EQ(difference_of("1\n2 3\n", "1\n2 34\n"), "line 2, token 2: expected `3`, got `34`");
  EXPECT_EQ(difference_of("1\n2\n", "1\n"), "line 2: expected `2`, got the end of the output");
  EXPECT_EQ(difference_of("1\n", "1\n\xff"),
            R"(line 2: expected the end of the output, got `\xff`)");
}

TEST(Compare, LinesMindBreaksButNotPadding) {
  EXPECT_EQ(difference_of("1 2\n3\n", "1 2 \r\n3\n\n", {Mode::lines}), "same");
  EXPECT_EQ(difference_of("1\n2\n", "1 2\n", {Mode::lines}),
            "line 1: expected the end of the line, got `2`");
}

TEST(Compare, ExactMindsEveryByte) {
  EXPECT_EQ(difference_of("1\n", "1\r\n", {Mode::exact}),
            "line 1: expected the end of the line, got a carriage return");
}

TEST(Compare, AToleranceIsAbsoluteOrRelativeAndOnlyForFiniteNumbers) {
  const Comparison near{.tolerance = 1e-3};
  EXPECT_EQ(difference_of("0.5 1000 yes", "0.501 1000.9 yes", near), "same");
  for (const char* const wrong : {"0.502", "nan", "inf", "0.5x"})
    EXPECT_NE(difference_of("0.5", wrong, near), "same") << wrong;
}

TEST(Compare, ANumberHasOneSignAndMayBeTooSmallToHold) {
  EXPECT_NE(difference_of("-5", "+-5", {.tolerance = 1e-6}), "same");
  EXPECT_EQ(difference_of("0 0 5", "1e-400 -1e-9999 +5", {.tolerance = 1e-6}), "same");
}

TEST(Compare, NumbersThatDifferByExactlyTheToleranceMatch) {
  for (int digit = 1; digit <= 9; ++digit) {
    const std::string start = "0." + std::to_string(digit) + "0000000";
    EXPECT_EQ(difference_of(start + "4", start + "5", {.tolerance = 1e-9}), "same");
    EXPECT_NE(difference_of(start + "4", start + "6", {.tolerance = 1e-9}), "same");
  }
}

}  // namespace
}  // namespace lockstep
