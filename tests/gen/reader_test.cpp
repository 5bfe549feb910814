// Inputs as people save them, and inputs that are wrong.
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

static_assert(!std::is_default_constructible_v<Case> && !std::is_constructible_v<Case, Draft>);
static_assert(std::is_same_v<std::ranges::range_reference_t<Case>, const Cell&>);

const std::string clean = "3 2\n2 3 1\n1\n2 3\n";

TEST(Reader, AnIllegalInputGetsItsLineColumnAndCause) {
  const Format format = shape("bubble");
  for (const auto& [text, place, cause] : std::vector<std::array<std::string, 3>>{
           {"3 1\n1 2 3\n2 4\n", "3:3", "i is 4, but must be at most 3 to lie in [1, n] (n is 3)"},
           {"0 1\n", "1:1", "n is 0, but must be at least 1"},
           {"3 1\n1 2 3\n7 1\n", "3:1", "unknown operation `7`; expected one of 1, 2, 3"},
           {"3 1\n1 2 1\n1\n", "2:5", "p is not a permutation: 1 appears twice"},
           {"3 1\n1 2\n1\n", "2:4", "the line ends too soon: expected p[2]"},
           {"3 2\n1 2 3\n1\n", "4:1", "the input ends too soon: expected an operation"},
           {"", "1:1", "the input ends too soon: expected n"},
           {"3 1\n1 2 3\n1\n\n1\n", "5:1", "found an extra line"},
           {"3 1\n1 2 3\n1 5\n", "3:3", "expected the end of the line, found `5`"},
           {"3 123456789012345678901234567890\n", "1:3", "must be at most 300000"},
           {"3 18446744073709551617\n", "1:3", "must be at most 300000"},
           {"3 1.0\n", "1:3", "q is `1.0`, which is not a whole number"},
           {"3 -\n", "1:3", "not a whole number"},
           {"3 1\x01\xff\n", "1:3", R"(`1\x01\xff`)"},
           {"3\u00a01\r\n1 2 3\r\n2\u00a09\r\n", "3:3", "i is 9"},
       }) {
    EXPECT_THAT(error_of<IllegalInput>([&] { read(format, text, "a.in"); }),
                AllOf(StartsWith("a.in:" + place + ": "), HasSubstr(cause)));
  }
}

TEST(Reader, ABrokenRuleIsNamed) {
  for (const auto& [name, text, cause] : std::vector<std::array<std::string, 3>>{
           {"tree_queries", "3\n1 2 5\n2 1 5\n", "3:1: the edge 2 1 closes a cycle"},
           {"sparse_graph", "4 3\n1 2 1\n2 3 1\n1 3 1\n", "must be connected"},
           {"dag", "2 2\n1 2\n2 1\n", "is on a cycle"},
           {"distinct_points", "2\n1 1\n1 1\n", "3:1: this repeats an earlier one"},
           {"exact_sum", "2 5\n1 1\n", "`require sum(a) == coins` (coins is 5, sum(a) is 2)"},
           {"stack", "1\npop\n", "2:1: this line breaks `where height > 0` (height is 0)"},
           {"grid", "1 2\n.x\n", "2:2: row[1] is `x`"},
           {"until_zeros", "1 1\n5\n", "expected the line `0 0`"},
       }) {
    EXPECT_THAT(error_of<IllegalInput>([&] { read(shape(name), text); }), HasSubstr(cause));
  }
}

TEST(Reader, InputAsPeopleSaveItGivesTheCleanCaseButIsNotCanonical) {
  const Format format = shape("bubble");
  for (const auto& [text, blemish] : std::vector<std::array<std::string, 2>>{
           {"3 2\r\n2 3 1\r\n1\r\n2 3\r\n", "a carriage return"},
           {"3 2\r2 3 1\r1\r2 3\r", "a carriage return"},
           {"\ufeff" + clean, "a byte-order mark"},
           {"3\t2\n2\t3 1\n1\n2 3\n", "a tab"},
           {"3\u00a02\n2 3 1\n1\n2 3\n", "not plain ASCII"},
           {"\n3 2\n\n2 3 1\n \n1\n2 3\n\n\n", "an extra blank line"},
           {"3 2  \n  2 3 1 \n1 \n2 3 \n", "an extra space"},
           {"3 2\n2 3 1\n1\n2 3", "the final newline is missing"},
           {"+3 2\n2 3 +1\n+1\n02 03\n", "a plus sign"},
       }) {
    EXPECT_EQ(write(format, read(format, text)), clean);
    EXPECT_EQ(write(format, read_strictly(format, clean)), clean);
    EXPECT_THAT(error_of<IllegalInput>([&] { read_strictly(format, text); }), HasSubstr(blemish));
  }
}

TEST(Reader, ARealMayHaveFewerDecimalsOrMoreZeros) {
  const Format format = parse_format("a:list(4, real([-9, 9], digits=2))");
  EXPECT_EQ(write(format, read(format, "1 -.5 +2.500 -0")), "1.00 -0.50 2.50 0.00\n");
  EXPECT_THROW(read(format, "1 1 1 1.001"), IllegalInput);
}

Case any_small_case(const Format& format) {
  Random random(*rc::gen::arbitrary<std::uint64_t>());
  const Recipe recipe = small_recipe(format, 6, random);
  return generate(format, recipe, random.bits());
}

RC_GTEST_PROP(Reader, AnyWayOfSavingAnyShapeGivesTheSameCase, ()) {
  using Spellings = std::vector<std::string>;
  const Format format = shape(*rc::gen::elementOf(shape_names()));
  const Case input = any_small_case(format);
  std::string saved = *rc::gen::elementOf(Spellings{"", "\ufeff", "\n"});
  for (const char c : write(format, input)) {
    saved += c == ' '    ? *rc::gen::elementOf(Spellings{" ", "  ", "\t", "\u00a0"})
             : c == '\n' ? *rc::gen::elementOf(Spellings{"\n", "\r\n", " \n", "\n\n"})
                         : std::string(1, c);
  }
  if (*rc::gen::arbitrary<bool>()) saved.pop_back();
  RC_ASSERT(read(format, saved) == input);
  RC_ASSERT(read(format, plain_text(saved)) == input);
}

RC_GTEST_PROP(Reader, ADamagedInputIsLegalOrGetsAPlace, (char byte)) {
  const Format format = shape(*rc::gen::elementOf(shape_names()));
  std::string text = write(format, any_small_case(format));
  text[*rc::gen::inRange<std::size_t>(0, text.size())] = byte;
  try {
    RC_ASSERT(static_cast<bool>(is_legal(format, read(format, text))));
  } catch (const IllegalInput& error) {
    RC_ASSERT(testing::Value(error.what(), testing::ContainsRegex("^input:[0-9]+:[0-9]+: ")));
  }
}

}  // namespace
}  // namespace lockstep::gen
