// The statements in tests/gen/statements are model-written. Each file has a statement, its samples
// and the format that they should give.
#include "gen/draft/draft.hpp"

#include "gen/format/guesses.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::drafting {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Posed {
  std::string statement;
  std::vector<std::string> samples;
  std::string format;
};

Posed posed_in(const fs::path& file) {
  const auto cut = [](std::string& text, std::string_view mark) {
    const std::size_t at = text.rfind(mark);
    std::string tail = text.substr(at + mark.size());
    text.resize(at);
    return tail;
  };
  Posed posed{.statement = read_file(file)};
  posed.format = cut(posed.statement, "--- format\n");
  while (posed.statement.find("--- sample\n") != std::string::npos)
    posed.samples.insert(posed.samples.begin(), cut(posed.statement, "--- sample\n"));
  return posed;
}

std::vector<fs::path> statement_files() {
  return files_under(LOCKSTEP_SOURCE_DIR "/tests/gen/statements");
}

void expect_usable(const std::string& text, const std::vector<std::string>& samples) {
  SCOPED_TRACE(text);
  const gen::Format format = gen::parse_format(text);
  for (const std::string& sample : samples) EXPECT_NO_THROW(gen::read(format, sample)) << sample;
  gen::Recipe small;
  for (const gen::Symbol* size : format.sizes()) small.sizes[size->full_name] = 6;
  EXPECT_TRUE(gen::is_legal(format, gen::generate(format, small, 1)));
}

TEST(Drafting, EachStatementGivesItsFormat) {
  ASSERT_THAT(statement_files(), testing::Not(IsEmpty()));
  for (const fs::path& file : statement_files()) {
    const Posed posed = posed_in(file);
    const Drafted drafted = draft_format(posed.samples, posed.statement);
    EXPECT_EQ(drafted.format, posed.format) << file;
    expect_usable(drafted.format, posed.samples);
  }
}

TEST(Drafting, EverySpellingOfABoundGivesTheSameDraft) {
  for (const char* bounds :
       {"$1 \\le n \\le 2 \\cdot 10^5$", "$$$1 \\leq n \\leq 2\\times10^{5}$$$", "1 ≤ n ≤ 2·10⁵",
        "1≤n≤2⋅105", "1≤𝑛≤2⋅1051≤n≤2⋅105", "1≤n≤2⋅1051 \\le n \\le 2 \\cdot 10^5", "1 <= n <= 2e5",
        "1 ≤ n ≤ 200 000", "1 ≤ n\n≤ 200,000", "\\(0 < n \\le 200\\,000\\)", "200000 ≥ n ≥ 1",
        "between 1 and 200000", "at least 1 and at most 2 * 10^5", "n ∈ [1, 200000]"}) {
    const std::string text = fmt::format("Input\r\nThe only line has an integer n ({}).", bounds);
    EXPECT_EQ(draft_format({"7\r\n"}, text).format, "n:[1, 2e5]\n") << bounds;
  }
}

TEST(Drafting, ABoundThatASampleBreaksIsWidenedMarkedAndReported) {
  const Drafted drafted = draft_format({"3\n", "450\n"}, "Constraints\n1 ≤ N ≤ 100\nInput\nN\n");
  EXPECT_EQ(drafted.format, "N:[1, 1000]  # guessed: upper bound of N (samples: 3..450)\n");
  EXPECT_THAT(drafted.contradicted, ElementsAre("1 ≤ N ≤ 100"));
}

TEST(Drafting, ReportsTheRulesThatItLeavesOut) {
  const Drafted drafted =
      draft_format({"2\n7 5\n"},
                   "Constraints\n2 ≤ N ≤ 9\n9 ≥ A_1 ≥ A_2 ≥ … ≥ A_N ≥ 1\nEach A_i is lucky.\n"
                   "All values are integers.\nInput\nN\nA_1 … A_N\n");
  EXPECT_EQ(drafted.format, "N:[2, 9]\nA:list(N, [1, 9])\n");
  EXPECT_THAT(drafted.unused, ElementsAre("Each A_i is lucky."));
  EXPECT_THAT(drafted.contradicted, ElementsAre(HasSubstr("A_1 ≥ A_2")));
}

/// The draft for a line with n and a line with n values, after which `rule` stands.
Drafted draft_with(std::string_view rule) {
  return draft_format({"4\n2 4 6 8\n"},
                      fmt::format("Input\nThe first line has an integer n (1 ≤ n ≤ 9). The second "
                                  "line has n integers a_1, …, a_n (0 ≤ a_i ≤ 9). {}",
                                  rule));
}

TEST(Drafting, ReportsEachGuaranteeThatHadNoEffect) {
  for (const char* rule :
       {"It is guaranteed that the game ends.", "You may assume that all the integers are lucky.",
        "It is guaranteed that the sum of a_i is positive.", "Each a_i is even.",
        "It is guaranteed that at least one a_i is lucky.", "No value is a square.",
        "The array is sorted in non-increasing order.",
        "It is guaranteed that the answer is unique."}) {
    const Drafted drafted = draft_with(rule);
    EXPECT_EQ(drafted.format, draft_with("").format) << rule;
    EXPECT_THAT(drafted.unused, ElementsAre(rule));
  }
  EXPECT_THAT(draft_with("\nOutput\nIt is guaranteed that there is a way.").unused,
              ElementsAre("It is guaranteed that there is a way."));
}

TEST(Drafting, ARuleAboutSomethingElseIsNotPutOnAField) {
  for (const char* rule :
       {"It is guaranteed that the solution is unique.", "No two adjacent elements are equal.",
        "All prefix sums are distinct.", "The differences between the a_i are distinct.",
        "It is guaranteed that n + a_i is even.", "If the values are distinct, Bob wins.",
        "They are given in increasing order of their indices.",
        "Here a_i is the length of a sorted array."})
    EXPECT_EQ(draft_with(rule).format, draft_with("").format) << rule;
}

TEST(Drafting, ARuleGoesToTheFieldsThatItNames) {
  const auto format = [](std::string_view loop, std::string_view rule) {
    return draft_format(
               {"2\n1 3\n2 4\n"},
               fmt::format("Input\nThe first line has n (1 ≤ n ≤ 9), the number of {}. Each "
                           "of the next n lines has x and y (1 ≤ x, y ≤ 99). {}",
                           loop, rule))
        .format;
  };
  EXPECT_THAT(format("points", "They are sorted by y."), HasSubstr("y:[last_y, 99]"));
  EXPECT_THAT(format("points", "No two have the same x or y coordinate."),
              HasSubstr("require distinct(x)\nrequire distinct(y)"));
  EXPECT_THAT(format("points", "Each point appears at most once."), HasSubstr("distinct(x, y)"));
  EXPECT_THAT(format("test cases", "The numbers are distinct."), HasSubstr("where x != y"));
}

TEST(Drafting, ReportsTheClauseThatHadNoEffect) {
  const Drafted drafted =
      draft_with("It is guaranteed that all a_i are distinct, and that Bob wins.");
  EXPECT_THAT(drafted.format, HasSubstr("distinct"));
  EXPECT_THAT(drafted.unused, ElementsAre("… that Bob wins."));
}

TEST(Drafting, AGuaranteeIsNotUsedJustByNamingTheEdgesOfATree) {
  const Drafted drafted = draft_format(
      {"3\n1 2\n2 3\n"},
      "Input\nThe first line has n (2 ≤ n ≤ 9). Each of the next n - 1 lines has u and v (1 ≤ u, v "
      "≤ n). It is guaranteed that they form a tree. It is guaranteed that the edges are pretty.");
  EXPECT_THAT(drafted.unused, ElementsAre("It is guaranteed that the edges are pretty."));
}

TEST(Drafting, DoesNotReportWhatRestrictsNothing) {
  for (const char* remark :
       {"The values are not necessarily distinct.", "A value of 0 means that there is no box.",
        "They may be even or odd.", "They are the prizes that Bob has promised.",
        "They are the sizes of the sorted piles."}) {
    EXPECT_THAT(draft_with(remark).unused, IsEmpty()) << remark;
    EXPECT_THAT(draft_with(remark).contradicted, IsEmpty()) << remark;
  }
}

TEST(Drafting, TheStatementOfAnotherProblemStillGivesAUsableDraft) {
  const std::vector<fs::path> files = statement_files();
  const std::vector<std::string> samples = {"2 -3\nab\"#\n", "1 0.5\n\\\n"};
  for (std::size_t each = 0; each < files.size(); each += 4)
    expect_usable(draft_format(samples, posed_in(files[each]).statement).format, samples);
}

TEST(Drafting, ASubscriptThatIsNoTermIsLeftToTheSamples) {
  EXPECT_EQ(
      draft_format({"2\n5 5\n", "1\n5\n"}, "Input\nN\nA_1 … A_{λ}\nConstraints\n1 ≤ N, A_i ≤ 9")
          .format,
      "N:[1, 9]\nA:list(N, [1, 9])\n");
}

TEST(Drafting, SamplesOfNoShapeStillGiveAUsableDraft) {
  for (const std::vector<std::string>& samples : std::vector<std::vector<std::string>>{
           {"a b c d e f g h i j k\n1\n\nx é\n"},
           {"1\n", "a b\nc\n", "-9223372036854775808 9223372036854775807 0.5\n"},
           {"123456789012345678901234567890 007 +5 .5\n"}})
    expect_usable(draft_format(samples, "").format, samples);
}

TEST(Guesses, TheLengthOfAnInputWithNoCountIsOne) {
  const gen::Format format =
      gen::parse_format(draft_format({"7 7\n7 7\n0 0\n", "7 7\n0 0\n"}, "").format);
  EXPECT_THAT(gen::guesses_behind(format, "7 7\n7 7\n0 0\n"), IsEmpty());
  EXPECT_THAT(gen::guesses_behind(format, "7 7\n7 7\n7 7\n0 0\n"),
              ElementsAre(HasSubstr("repeats is 3")));
}

TEST(Drafting, ReadsLimitsAndTolerance) {
  const auto limits = [](const std::string& text) { return draft_format({"1\n"}, text).limits; };
  EXPECT_EQ(limits("time limit per test2.5 seconds").seconds, 2.5);
  EXPECT_EQ(limits("Time Limit: 500 ms / Memory Limit: 1 GiB").seconds, 0.5);
  EXPECT_EQ(limits("Time Limit: 500 ms / Memory Limit: 1 GiB").mebibytes, 1024);
  EXPECT_EQ(limits("memory limit per test\n256 megabytes").mebibytes, 256);
  EXPECT_DOUBLE_EQ(limits("Output\nThe error may be at most $10^{-6}$.").tolerance.value(), 1e-6);
  EXPECT_FALSE(limits("It takes 3 seconds to walk 0.01 miles.").seconds);
  EXPECT_TRUE(limits("Output\nIf there are several, print any.").needs_checker);
}

TEST(Guesses, ACaseRestsOnThoseThatItTakesBeyondTheSamples) {
  const gen::Format format = gen::parse_format(
      "n:[1, 100]  # guessed: upper bound of n (samples: 2..3)\n"
      "a:list(n, [-9, 9])  # guessed: bounds of a (samples: -1..5)\n"
      "s:string([1, 9], \"a-z\")  # guessed: upper bound of len(s) (samples: 1..2); letters of s "
      "(samples: ab)\n"
      "k:[1, 100]\n");
  EXPECT_THAT(gen::guesses_behind(format, "1\n5\nba\n99\n"), IsEmpty());
  EXPECT_THAT(
      gen::guesses_behind(format, "4\n1 -2 1 1\nabz\n1\n"),
      ElementsAre("input.fmt:1: the upper bound of n is a guess, and n is 4 here (samples: 2..3)",
                  HasSubstr("a has -2 here"), HasSubstr("len(s) is 3 here"),
                  HasSubstr("s has `z` here")));
  EXPECT_THAT(gen::guesses_behind(format, "not an input"), IsEmpty());
}

}  // namespace
}  // namespace lockstep::drafting
