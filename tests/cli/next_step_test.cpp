// What helps a contestant on, once there is a finding or before there is a brute force.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class NextStep : public Sandbox {
 protected:
  /// Prints a running sum after each of several lists, and then does `between`.
  Result stress_several(const std::string& count, const std::string& between) const {
    write("problem.toml", "version = 1\nno-sanitize = true\n");
    write("input.fmt",
          fmt::format("{0}:[1, 9]\nrepeat {0}\n  n:[1, 5]\n  a:list(n, [0, 9])\n", count));
    write("sums.c", R"(#include <stdio.h>
      int t, n, x, sum;
      int main(void) {
        scanf("%d", &t);
        for (int i = 1; i <= t; ++i) {
          for (scanf("%d", &n); n--; sum += x) scanf("%d", &x);
          printf("Case #%d: %d\n", i, sum);)" +
                        between + "}}");
    return stress("sums.c");
  }
};

TEST_F(NextStep, ATestThatDependsOnEarlierOnesIsAFinding) {
  const Result leaky = stress_several("t", "");
  ASSERT_EXIT_CODE(leaky, 1);
  EXPECT_EQ(counterexample(leaky), "2\n1\n1\n1\n0\n");
  EXPECT_EQ(files_under(path("lockstep-out/findings")).size(), 1) << "no answer is known";
  EXPECT_EQ(stress_several("t", "break;").code, 1);
  EXPECT_EQ(stress_several("t", "sum = 0;").code, 0);
}

TEST_F(NextStep, LabelsRulesAndTitlesAreNoContradiction) {
  EXPECT_EQ(stress_several("t", R"(sum = 0; if (i < t) puts("---");)").code, 0);
  write("labels.py", R"py(import os
t = int(input())
print("REPORT", end="\n" if "title" in os.environ else " ")
for i in range(t):
    input()
    a = input().split()
    if "title" in os.environ: print(*set(a))
    else: print("REPORT" * (i > 0), "%03d:" % (i + 1), "ABCDEFGHI"[i] + ")", i, max(a))
)py");
  EXPECT_EQ(stress("labels.py").code, 0);
  write("labels.py", "import os\nos.environ['title'] = ''\n" + read("labels.py"));
  EXPECT_EQ(stress("labels.py").code, 0);
}

TEST_F(NextStep, OperationsMayDependOnEachOther) { EXPECT_EQ(stress_several("q", "").code, 0); }

TEST_F(NextStep, AFindingShowsDebugOutputAndTheFlagThatWouldAcceptIt) {
  write("brute.c", summing_c(R"(puts("YES");)"));
  write("lower.c", summing_c(R"(puts("Yes"); fprintf(stderr, "n is %d\n", n);)"));
  const Result result = sh("lockstep stress --no-sanitize --cases 20 lower.c");
  EXPECT_THAT(result.out, HasSubstr("add --ignore-case"));
  EXPECT_THAT(result.out, HasSubstr("standard error\n  n is 1\n"));
  EXPECT_EQ(stress("--no-sanitize --ignore-case lower.c").code, 0);
}

TEST_F(NextStep, ReplayRunsTheSamples) {
  EXPECT_THAT(sh("lockstep replay right.c").err, HasSubstr("there are no samples"));
  write("samples/1.in", "2\n1 2\n");
  write("wrong.c", summing_c("++sum;"));
  EXPECT_EQ(sh("lockstep replay --no-sanitize right.c").code, 0);
  EXPECT_EQ(sh("lockstep replay --no-sanitize wrong.c").code, 1);
}

TEST_F(NextStep, TheUsersOwnFlagsAndFoldersServeEveryProblem) {
  write("home/library/mine.h", "#define NOTHING ZERO\n");
  write("home/.config/lockstep/config.toml",
        "version = 1\nflags = '-DZERO=0'\ninclude = ['~/library']\n");
  write("uses.c", "#include <mine.h>\n" + summing_c("sum += NOTHING;"));
  const std::string command =
      "HOME=$PWD/home XDG_CONFIG_HOME= lockstep stress --no-sanitize --cases 20 uses.c";
  ASSERT_EXIT_CODE(sh(command), 0);
  write("home/.config/lockstep/config.toml", "version = 1\nref = 'brute.c'\n");
  EXPECT_THAT(sh(command).err, HasSubstr("config.toml:2:1"));
}

}  // namespace
}  // namespace lockstep::test
