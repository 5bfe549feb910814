#include <gmock/gmock.h>

#include "base/random.hpp"
#include "suite/mutants/mutant.hpp"

namespace lockstep::mutants {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;

/// The changed line of each mutant that does, or does not, need a build of its own.
std::vector<std::string> lines_of(const std::string& source, bool needs_a_build = false) {
  const Code code(source);
  std::vector<std::string> lines;
  for (const Mutant& mutant : mutants_of(code, sites_of(code), 1000)) {
    if (mutant.site.has_value() != needs_a_build) lines.push_back(diff_of(mutant, source).after);
  }
  return lines;
}

std::vector<std::string> in_main(const std::string& line) {
  return lines_of(
      "#define rep(i, n) for (int i = 0; i < n; ++i)\nusing ll = long long;\nint main() {\n" +
      line + "\n}");
}

TEST(Mutants, ComparisonsAndBoundsMoveByOne) {
  EXPECT_THAT(
      in_main("for (int i = 0; i < n; ++i) {}"),
      UnorderedElementsAre("for (int i = 1; i < n; ++i) {}", "for (int i = 0; i <= n; ++i) {}",
                           "for (int i = 0; i < n - 1; ++i) {}"));
  EXPECT_THAT(in_main("rep(i, n) {}"), UnorderedElementsAre("rep(i, n - 1) {}"));
}

TEST(Mutants, ACaseAResetOrAModulusIsForgotten) {
  EXPECT_THAT(in_main("if (a || (b && c)) break;"),
              IsSupersetOf({"if (a) break;", "if (a || (c)) break;", "if (0) break;",
                            "if (a || (b && c)) ;"}));
  EXPECT_THAT(in_main("seen.clear(), g(x, y);"),
              UnorderedElementsAre(";", "seen.clear();", "g(x, y);"));
  EXPECT_THAT(in_main("x = (x - y + M) % M;"),
              IsSupersetOf({"x = (x - y) % M;", "x = (x - y + M);"}));
  EXPECT_THAT(in_main("ll x = (ll)a * b;"), Contains("ll x = (int)a * b;"));
}

TEST(Mutants, TemplatesStringsCommentsAndInputAreLeftAlone) {
  EXPECT_THAT(in_main(R"(vector<pair<int, int>> v; cin >> n; puts("a < b"); /* x < y */ // z + 1)"),
              IsEmpty());
  EXPECT_THAT(lines_of("int main() { if (a < b) {"), IsEmpty());
}

TEST(Mutants, AnyTextGivesOnlyChangesWithinIt) {
  const std::vector<std::string> pieces = {
      "#define", "\n", "int f() {", "}",   "if (",      "for (",   "(",     ")",      "[",
      "]",       "{",  "<",         ">",   ";",         ",",       "&&",    "=",      "%",
      "+",       "n",  "m",         "max", "long long", "typedef", "using", "return", "101",
      "2",       "*",  "case",      "\"",  "R\"",       "/*"};
  Random random(1);
  std::size_t mutants = 0;
  for (int round = 0; round < 30'000; ++round) {
    std::string body;
    for (auto count = random.between(0, 9); count > 0; --count) body += random.pick(pieces) + ' ';
    const std::string source = round % 2 == 0 ? body : "int f() { " + body + "}";
    const Code code(source);
    for (const Mutant& mutant : mutants_of(code, sites_of(code), 100)) {
      ++mutants;
      ASSERT_LE(mutant.end, source.size()) << source;
      ASSERT_NE(mutant.applied_to(source), source);
    }
  }
  EXPECT_GT(mutants, 1000);
}

TEST(Mutants, LambdasAndMethodsAreEntered) {
  EXPECT_THAT(in_main("sort(a, b, [&](int x, int y) { return x < y; });"),
              UnorderedElementsAre("sort(a, b, [&](int x, int y) { return x <= y; });"));
  EXPECT_THAT(lines_of("struct T { T(int n) : a{n} {\nreset();\n} };"), UnorderedElementsAre(";"));
}

TEST(Mutants, TypesNarrowAndArraysShrinkButModuliStay) {
  EXPECT_THAT(
      lines_of("const int N = 200005;\nconst int M = 998244353;\nlong long t[4 * N];\n"
               "int f(int x) { return x % M; }",
               true),
      UnorderedElementsAre("const int N = 100002;", "int t[4 * N];", "long long t[2 * N];"));
}

}  // namespace
}  // namespace lockstep::mutants
