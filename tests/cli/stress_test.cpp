#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

using Stress = Sandbox;

TEST_F(Stress, AForgottenPushShrinksToAtMostThreeOperationsAndTheRerunReproducesIt) {
  const Result result = stress("-p array \"$SRC/examples/forgotten_push.cpp\"");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_LE(result.finding().at("sizes").at("q"), 3);
  const Result rerun = sh(result.finding().at("rerun"));
  EXPECT_EQ(rerun.code, 1);
  EXPECT_THAT(rerun.out, HasSubstr("expected"));
  EXPECT_THAT(rerun.out, Not(HasSubstr("\x1b")));
}

TEST_F(Stress, TheOwnSolversPassUpToTheLimits) {
  const Result result =
      sh("lockstep stress --all --json --seed 1 --cases 130 --skip large --skip boundaries --skip "
         "lopsided");
  ASSERT_EXIT_CODE(result, 0);
  const auto programs = result.json().at("programs");
  EXPECT_GE(programs.size(), 6);
  for (const auto& program : programs)
    EXPECT_EQ(program.at("largest_checked").at("n"), 300000) << program;
}

class Baseline : public Sandbox, public ::testing::WithParamInterface<const char*> {};

TEST_P(Baseline, Passes) {
  const std::string name = GetParam();
  ASSERT_EXIT_CODE(
      stress(fmt::format(
          "-p {} --no-sanitize --skip={{full,large,lopsided}} \"$SRC/bench/baselines/{}.cpp\"",
          name.substr(0, name.find('_')), name)),
      0);
}

INSTANTIATE_TEST_SUITE_P(Each, Baseline,
                         ::testing::Values("array_splay", "array_treap", "bookcase_fenwick",
                                           "bookcase_splay", "bookcase_treap", "bubble_fenwick"));

class Example : public Sandbox, public ::testing::WithParamInterface<const char*> {};

TEST_P(Example, ItsBugIsFoundAndShrunkAndItsSolutionPasses) {
  const auto programs = sh(fmt::format(R"(folder=$SRC/examples/{}
    lockstep stress --json --seed 1 --cases 400 --no-sanitize --skip={{medium,large,full,boundaries,lopsided}} \
      -p "$folder" "$folder/wrong.cpp" "$folder/solution.cpp")",
                                       GetParam()))
                            .json()
                            .at("programs");
  ASSERT_NE(programs.at(0).at("verdict"), "ok");
  EXPECT_LT(read(programs.at(0).at("findings").at(0).at("input").get<std::string>()).size(), 200);
  EXPECT_EQ(programs.at(1).at("verdict"), "ok");
}

INSTANTIATE_TEST_SUITE_P(Each, Example,
                         ::testing::Values("link-cut-tree", "ordered-multiset", "range-updates",
                                           "sequence", "spanning-forest", "strings",
                                           "tree-queries"));

TEST_F(Stress, ASeedAndACountGiveOneResultWithAnyNumberOfWorkers) {
  write("rare.c", summing_c("if (n > 9 && sum % 7 == 3) ++sum;"));
  const auto result_with = [&](const std::string& jobs) {
    const Result result = stress("rare.c -j " + jobs + " -o out" + jobs);
    return std::tuple(result.program().at("cases"), result.finding().at("origin"),
                      counterexample(result));
  };
  EXPECT_EQ(result_with("1"), result_with("5"));
}

TEST_F(Stress, SavedFindingsComeFirstOnTheNextRun) {
  write("rare.c", summing_c("if (n == 3 && a[0] == 91 && a[2] == 17) ++sum;"));
  write("hard.in", "3\n91 5 17\n");
  EXPECT_EQ(counterexample(sh("lockstep shrink --json rare.c --input hard.in")), "3\n91 0 17\n");
  EXPECT_EQ(stress("rare.c").program().at("cases"), 1);
}

TEST_F(Stress, SeveralProgramsGetATable) {
  write("wrong.c", summing_c("sum += n == 2;"));
  const Result result = sh("lockstep stress --seed 1 --cases 100 --no-sanitize right.c wrong.c");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(result.out, ::testing::ContainsRegex(
                              "right.c +ok +100 .*\n +wrong.c +wrong-answer .*n = 2; minimal"));
}

TEST_F(Stress, AHugeCounterexampleIsAbbreviated) {
  write("input.fmt", "n:[5000, 5000]\nrepeat n\n  x:[0, 9]\n");
  write("brute.c", "#include <stdio.h>\nint main(void) { putchar(getchar()); }\n");
  const Result result = sh("lockstep stress --cases 5 --shrink-time 0 'echo 2'");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(result.out, HasSubstr("more lines"));
  EXPECT_LT(result.out.size(), 2000);
}

TEST_F(Stress, ReplayJudgesEveryInputOfAFolder) {
  write("wrong.c", summing_c("sum += n == 2;"));
  for (const auto& [name, text] : {std::pair{"a.in", "2\n1 1\n"},
                                   {"b.in", "1\n1\n"},
                                   {"c.in", "2\n5 5\n"},
                                   {"c.ans", "10\n"}}) {
    write(fs::path("tests") / name, text);
  }
  const auto program = sh("lockstep replay --json wrong.c --input tests").program();
  EXPECT_EQ(program.at("cases"), 3);
  ASSERT_EQ(program.at("findings").size(), 2);
  EXPECT_EQ(program.at("findings").at(1).at("input"), "tests/c.in");
}

TEST_F(Stress, ASlowReferenceLeavesCasesUncheckedUnlessATrustedProgramTakesOver) {
  write("input.fmt", "n:[1, 50]\na:list(n, [0, 100])\n");
  write("slow.c", summing_c("while (n > 30);"));
  write("big.in", "40\n" + fmt::format("{}\n", fmt::join(std::vector(40, 1), " ")));
  write("small.in", "1\n1\n");
  EXPECT_EQ(sh("lockstep replay --json --ref slow.c right.c --input small.in big.in")
                .program()
                .at("unchecked"),
            1);
  write("fast.c", summing_c("(void)n;"));
  EXPECT_EQ(sh("lockstep replay --json --ref slow.c --trusted fast.c right.c --input big.in")
                .program()
                .at("unchecked"),
            0);
}

TEST_F(Stress, ABrokenReferenceOrTrustedProgramIsAnErrorWithItsInput) {
  write("crashes.c", summing_c("if (n > 3) abort();"));
  write("wrong.c", summing_c("sum += n == 2;"));
  for (const std::string flags : {"--ref crashes.c", "--trusted wrong.c"}) {
    const Result result = stress(flags + " right.c");
    ASSERT_EXIT_CODE(result, 2);
    EXPECT_THAT(result.err, HasSubstr("input: lockstep-out/errors/"));
  }
}

TEST_F(Stress, ATerminalGetsALiveLineAndColourUnlessNoColorIsSet) {
  write("on_a_terminal.py", "import pty, sys\npty.spawn(sys.argv[1:])\n");
  const std::string run =
      "TERM=xterm python3 on_a_terminal.py lockstep stress --seed 1 --cases 20 --no-sanitize "
      "right.c";
  EXPECT_THAT(sh("NO_COLOR= " + run).out,
              ::testing::AllOf(HasSubstr("\r\x1b[K"), HasSubstr("\x1b[1;32mok")));
  EXPECT_THAT(sh("NO_COLOR=1 " + run).out, Not(HasSubstr("\x1b[1")));
}

}  // namespace
}  // namespace lockstep::test
