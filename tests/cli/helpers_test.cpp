// Users' own generators, checkers and validators.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Helpers : public Sandbox {
 protected:
  Helpers() {
    fs::remove(path("problem.toml"));
    write("wrong.c", summing_c("sum += n >= 3;"));
    write("gen.py",
          "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 12)\nprint(n)\n"
          "print(*[random.randint(10, 99) for _ in range(n)], end='')\n");
  }
};

TEST_F(Helpers, AGeneratorAloneShrinksWithinItsRulesAndAFormatWithinItsOwn) {
  const Result alone = stress("--gen gen.py --ref brute.c wrong.c");
  EXPECT_EQ(counterexample(alone), "3\n10 10 10\n");
  EXPECT_EQ(alone.err.find("warning"), std::string::npos);
  EXPECT_EQ(counterexample(stress("--gen gen.py --ref brute.c --input-format input.fmt wrong.c")),
            "3\n0 0 0\n");
}

TEST_F(Helpers, AnOkThatNobodyCheckedSaysSo) {
  EXPECT_THAT(sh("lockstep stress --cases 5 --gen gen.py wrong.c").out,
              HasSubstr("wrong.c  (no answer was checked)"));
  EXPECT_THAT(sh("lockstep stress --cases 5 --gen gen.py --ref brute.c right.c").out,
              Not(HasSubstr("no answer")));
}

TEST_F(Helpers, DebuggingOutputIsPointedOut) {
  write("chatty.c", summing_c(R"(puts("here");)"));
  EXPECT_THAT(
      stress("--gen gen.py --ref brute.c --shrink-time 0 chatty.c").finding().at("notes").dump(),
      HasSubstr("the whole answer is there, with 1 line more"));
  EXPECT_THAT(stress("--gen gen.py --ref brute.c --shrink-time 0 wrong.c").out,
              Not(HasSubstr("debugging")));
}

TEST_F(Helpers, StandardInputServesEveryProgram) {
  const Result result =
      sh("lockstep shrink --json --input-format input.fmt --ref brute.c right.c wrong.c --input -",
         "4\n1 2 3 4\n");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_EQ(result.json().at("programs").at(1).at("verdict"), "wrong-answer");
}

TEST_F(Helpers, CommonSlipsPointAtTheRightFlag) {
  for (const char* const slip : {"--format input.fmt", "--gen input.fmt", "-p input.fmt"})
    EXPECT_THAT(sh(fmt::format("lockstep stress {} wrong.c", slip)).err,
                HasSubstr("--input-format"))
        << slip;
  EXPECT_THAT(sh("lockstep wrong.c").err, HasSubstr("lockstep stress"));
}

TEST_F(Helpers, AGeneratorMayIgnoreItsSeedOnlyIfItStillVaries) {
  write("constant.py", "print('1\\n5')\n");
  write("unseeded.py", "import random\nprint(4)\nprint(*random.sample(range(100), 4))\n");
  const Result constant = stress("--gen constant.py --ref brute.c right.c");
  ASSERT_EXIT_CODE(constant, 2);
  EXPECT_THAT(constant.err, HasSubstr("150 runs gave only 1 input"));
  ASSERT_EXIT_CODE(stress("--gen unseeded.py --ref brute.c right.c"), 0);
}

TEST_F(Helpers, AGeneratorThatFailsOrBreaksTheFormatIsAnError) {
  EXPECT_THAT(stress("--gen false --ref brute.c right.c").err,
              HasSubstr("the generator false exited with code 1"));
  EXPECT_THAT(stress("--gen 'echo 99' --input-format input.fmt --ref brute.c right.c").err,
              HasSubstr("illegal input"));
}

TEST_F(Helpers, ComparisonModesAndToleranceDecideWhatIsTheSame) {
  write("near.c", summing_c("printf(\"%.6f \\n\", sum + 1e-5); return 0;"));
  write("padded.c", summing_c("printf(\"%d \\n\", sum); return 0;"));
  const std::string problem = "--input-format input.fmt --ref brute.c --no-sanitize ";
  EXPECT_EQ(stress(problem + "near.c --tolerance 1e-4").code, 0);
  EXPECT_EQ(stress(problem + "near.c --tolerance 1e-6").code, 1);
  EXPECT_EQ(stress(problem + "padded.c --compare lines").code, 0);
  EXPECT_EQ(stress(problem + "padded.c --compare exact").code, 1);
}

TEST_F(Helpers, CheckersFollowEitherConvention) {
  write("even.c", summing_c("sum += 2;"));
  write("testlib.py",
        "import sys\n_, out, ans = (open(p).read() for p in sys.argv[1:4])\n"
        "sys.exit('odd gap' if (int(out) - int(ans)) % 2 or int(out) < int(ans) else 0)\n");
  write(
      "kattis.py",
      "import sys\nif (int(input()) - int(open(sys.argv[2]).read())) % 2 == 0: sys.exit(42)\n"
      "with open(sys.argv[3] + 'judgemessage.txt', 'w') as f: f.write('odd gap')\nsys.exit(43)\n");
  for (const std::string checker : {"testlib.py", "kattis.py --conventions kattis"}) {
    const auto programs =
        stress("--input-format input.fmt --ref brute.c --no-sanitize even.c wrong.c --checker " +
               checker)
            .json()
            .at("programs");
    EXPECT_EQ(programs.at(0).at("verdict"), "ok");
    EXPECT_THAT(programs.at(1).at("findings").at(0).at("detail"), HasSubstr("odd gap"));
  }
}

TEST_F(Helpers, ACheckerThatCrashesIsNotTakenForAWrongAnswer) {
  write("crashes.py", "raise ValueError('oops')\n");
  const Result result =
      stress("--input-format input.fmt --ref brute.c --checker crashes.py right.c");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("ValueError: oops"));
}

TEST_F(Helpers, AValidatorFiltersCasesAndShrinking) {
  write("positive.c", summing_c("return sum < 5 ? 3 : 0;"));
  const std::string problem = "--input-format input.fmt --ref brute.c ";
  EXPECT_EQ(counterexample(stress(problem + "--validator positive.c wrong.c")), "3\n0 0 5\n");
  EXPECT_THAT(stress(problem + "--validator false right.c").err,
              HasSubstr("the validator rejected"));
}

}  // namespace
}  // namespace lockstep::test
