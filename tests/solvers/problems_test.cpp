// The references and the solvers, from input text to output text.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "lockstep/problems/array.hpp"
#include "lockstep/problems/bookcase.hpp"
#include "lockstep/problems/bubble.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"
#include "reference/reference.hpp"
#include "tests/solvers/full_size.hpp"

namespace lockstep {
namespace {

using internal::one_to;
using test::full_size;
using Solve = std::string (*)(std::string_view input);

struct Problem {
  const char* name;
  Solve reference;
  Solve treap;
  Solve splay;
};

constexpr Problem array{"array", reference::solve_array, solve_array<Treap>,
                        solve_array<SplayTree>};
constexpr Problem bookcase{"bookcase", reference::solve_bookcase, solve_bookcase<Treap>,
                           solve_bookcase<SplayTree>};
constexpr Problem bubble{"bubble", reference::solve_bubble, solve_bubble<Treap>,
                         solve_bubble<SplayTree>};

/// Shows only the first difference: GoogleTest's own diff is quadratic in the number of lines.
testing::AssertionResult same_text(std::string_view actual, std::string_view expected) {
  if (actual == expected) return testing::AssertionSuccess();
  const auto offset = std::ranges::mismatch(actual, expected).in1 - actual.begin();
  return testing::AssertionFailure()
         << fmt::format("at byte {}: got '{}', expected '{}'", offset, actual.substr(offset, 40),
                        expected.substr(offset, 40));
}

void expect_trees_print(const Problem& problem, std::string_view input, std::string_view expected) {
  EXPECT_TRUE(same_text(problem.treap(input), expected)) << "treap on\n" << input.substr(0, 200);
  EXPECT_TRUE(same_text(problem.splay(input), expected)) << "splay on\n" << input.substr(0, 200);
}

void expect_all_print(const Problem& problem, std::string_view input, std::string_view expected) {
  EXPECT_TRUE(same_text(problem.reference(input), expected)) << "reference on\n" << input;
  expect_trees_print(problem, input, expected);
}

std::filesystem::path samples_of(const Problem& problem) {
  return std::filesystem::path(LOCKSTEP_SOURCE_DIR) / "problems" / problem.name / "samples";
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  file.exceptions(std::ios::failbit);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string line_of(const std::vector<int>& values) {
  return fmt::format("{}\n", fmt::join(values, " "));
}

std::vector<int> down_from(int n) {
  std::vector<int> values = one_to(n);
  std::ranges::reverse(values);
  return values;
}

TEST(Samples, EverySolverPrintsEveryAnswer) {
  for (const Problem& problem : {array, bookcase, bubble}) {
    int answers = 0;
    for (const auto& entry : std::filesystem::directory_iterator(samples_of(problem))) {
      std::filesystem::path path = entry.path();
      if (path.extension() != ".ans") continue;
      const std::string answer = read_file(path);
      expect_all_print(problem, read_file(path.replace_extension(".in")), answer);
      ++answers;
    }
    EXPECT_GT(answers, 0) << problem.name;
  }
}

TEST(Samples, ASumBeyondIntIsPrintedInFull) {
  expect_all_print(array, read_file(samples_of(array) / "sum_overflow.in"),
                   "1 65536 2147516416\n" + line_of(down_from(65536)));
}

TEST(Array, RotatesRightAndCountsTheShiftModuloTheLength) {
  for (const int shift : {1, 4, -2, -5}) {
    expect_all_print(array, fmt::format("6 1\n2 2 4 {}\n", shift), "2 4 9\n1 4 2 3 5 6\n");
  }
}

TEST(Bookcase, AMovePastEitherEndChangesNothing) {
  expect_all_print(bookcase, "3 5\n1 1 -1\n1 3 1\n1 2 0\n2 1\n2 3\n", "1\n3\n");
}

TEST(Bookcase, MovesBooksToTheTopAndTheBottom) {
  expect_all_print(bookcase, "4 5\n1 3 T\n1 1 B\n3 1\n3 2\n3 4\n", "3\n2\n1\n");
}

TEST(Bookcase, PrintsNothingWithoutAQuery) { expect_all_print(bookcase, "1 1\n1 1 T\n", ""); }

/// A pass exactly as the problem words it.
void literal_pass(std::vector<int>& values) {
  for (auto l = values.begin(); values.end() - l > 1;) {
    const auto smallest = std::min_element(l, values.end());
    std::rotate(l, smallest, smallest + 1);
    l = smallest + 1;
  }
}

TEST(Bubble, TheSweepEqualsTheDefinitionOnEveryPermutationUpToEight) {
  for (int n = 1; n <= 8; ++n) {
    std::vector<int> permutation = one_to(n);
    do {
      std::vector<int> swept = permutation;
      std::vector<int> literal = permutation;
      reference::bubble_pass(swept);
      literal_pass(literal);
      ASSERT_EQ(swept, literal) << line_of(permutation);
    } while (std::ranges::next_permutation(permutation).found);
  }
}

/// Asks about every position and value before each of n + 2 passes, the last of them idle.
std::string bubble_asking_everything(const std::vector<int>& permutation) {
  const int n = static_cast<int>(permutation.size());
  std::string round;
  for (int i = 1; i <= n; ++i) round += fmt::format("2 {0}\n3 {0}\n", i);
  std::string input = fmt::format("{} {}\n", n, (n + 2) * (2 * n + 1)) + line_of(permutation);
  for (int pass = 0; pass < n + 2; ++pass) input += round + "1\n";
  return input;
}

TEST(Bubble, TheTreesMatchTheReferenceOnEveryPermutationUpToSix) {
  for (int n = 1; n <= 6; ++n) {
    std::vector<int> permutation = one_to(n);
    do {
      const std::string input = bubble_asking_everything(permutation);
      expect_trees_print(bubble, input, bubble.reference(input));
    } while (!HasFailure() && std::ranges::next_permutation(permutation).found);
  }
}

/// Sizes on either side of one slice, and of several.
class RandomInput : public testing::TestWithParam<int> {
 protected:
  static constexpr int operations = 2000;

  int draw(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }

  const int n = GetParam();
  std::mt19937 random{1};
};

INSTANTIATE_TEST_SUITE_P(Sizes, RandomInput, testing::Values(1, 2, 63, 64, 65, 300),
                         testing::PrintToStringParamName());

TEST_P(RandomInput, TheTreesMatchTheReferenceOnArray) {
  std::string input = fmt::format("{} {}\n", n, operations);
  for (int done = 0; done < operations; ++done) {
    const int operation = draw(1, 4);
    std::vector<int> line{operation, draw(1, n)};
    if (operation <= 2) line.push_back(draw(line.back(), n));
    if (operation == 2) line.push_back(draw(1 - n, n - 1));
    input += line_of(line);
  }
  expect_trees_print(array, input, array.reference(input));
}

TEST_P(RandomInput, TheTreesMatchTheReferenceOnBookcase) {
  constexpr std::array modes{" -1", " 0", " 1", " T", " B"};
  std::string input = fmt::format("{} {}\n", n, operations);
  for (int done = 0; done < operations; ++done) {
    const int operation = draw(1, 3);
    const char* const mode = operation == 1 ? modes[draw(0, 4)] : "";
    input += fmt::format("{} {}{}\n", operation, draw(1, n), mode);
  }
  expect_trees_print(bookcase, input, bookcase.reference(input));
}

TEST_P(RandomInput, TheTreesMatchTheReferenceOnBubble) {
  std::vector<int> permutation = one_to(n);
  std::ranges::shuffle(permutation, random);
  const std::string input = bubble_asking_everything(permutation);
  expect_trees_print(bubble, input, bubble.reference(input));
}

// The references are too slow at full size, so these inputs have answers in closed form.

void expect_on_judge_stack(const Problem& problem, const std::string& operations,
                           const std::string& expected) {
  const std::string input = fmt::format("{0} {0}\n", full_size) + operations;
  test::on_judge_stack([&] { expect_trees_print(problem, input, expected); });
}

TEST(FullSize, ArrayRotatesEveryPrefixInTurn) {
  // Bringing each value to the front reverses the array.
  std::string operations;
  std::string expected;
  for (long long last = 1; last <= full_size; ++last) {
    operations += fmt::format("2 1 {} 1\n", last);
    expected += fmt::format("1 {} {}\n", last, last * (last + 1) / 2);
  }
  expect_on_judge_stack(array, operations, expected + line_of(down_from(full_size)));
}

TEST(FullSize, BookcasePutsBooksOnTopInOrderAndThenFindsThem) {
  constexpr int moved = full_size / 2;
  std::string operations;
  std::string expected;
  for (int book = 1; book <= moved; ++book) operations += fmt::format("1 {} T\n", book);
  for (int book = 1; book <= moved; ++book) {
    // The moved books are in reverse, so either query has the same answer.
    operations += fmt::format("{} {}\n", 2 + book % 2, book);
    expected += fmt::format("{}\n", moved + 1 - book);
  }
  expect_on_judge_stack(bookcase, operations, expected);
}

TEST(FullSize, BubbleSettlesASortedPermutationInOnePass) {
  std::string operations = line_of(one_to(full_size)) + "1\n";
  std::string expected;
  for (int i = 2; i <= full_size; ++i) {
    operations += fmt::format("{} {}\n", 2 + i % 2, i);
    expected += fmt::format("{}\n", i);
  }
  expect_on_judge_stack(bubble, operations, expected);
}

TEST(FullSize, BubbleSettlesOneValueOfAReversedPermutationInEachPass) {
  std::string operations = line_of(down_from(full_size));
  std::string expected;
  for (int passes = 1; passes <= full_size / 2; ++passes) {
    operations += fmt::format("1\n2 {}\n", full_size);
    expected += fmt::format("{}\n", passes + 1);
  }
  expect_on_judge_stack(bubble, operations, expected);
}

}  // namespace
}  // namespace lockstep
