// Blame needs evidence.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

struct FaultyJudge {
  const char* name;
  const char* flag;
  const char* code;
  const char* message;
};

class Judges : public Sandbox, public ::testing::WithParamInterface<FaultyJudge> {};

TEST_P(Judges, IsNamedAndNobodyElse) {
  write("judge.c", summing_c(GetParam().code));
  const Result result =
      sh(fmt::format("rm problem.toml; lockstep stress --seed 1 --cases 150 --input-format "
                     "input.fmt {} judge.c right.c",
                     GetParam().flag));
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, ::testing::AllOf(HasSubstr(GetParam().message),
                                           HasSubstr("input: lockstep-out/errors/")));
  EXPECT_EQ(result.out, "");
}

constexpr const char* overflow = "volatile int big = 1 << 30; if (n > 1) sum += big * 4 + 1;";

constexpr auto faulty_judges = std::to_array<FaultyJudge>({
    {"reference_that_overflows", "--ref", overflow,
     "the reference judge.c has undefined behaviour"},
    {"trusted_that_overflows", "--trusted", overflow, "program judge.c has undefined behaviour"},
    {"reference_that_varies", "--ref", "if (n > 1) sum += getpid();", "gives different answers"},
    {"reference_that_writes_a_file", "--ref", R"(if (!freopen("sum.out", "w", stdout)) return 1;)",
     "add --output-file sum.out"},
    {"reference_that_gives_up", "--ref", "if (n > 20) return 0;",
     "has answered only smaller inputs"},
    {"reference_that_catches_its_exception", "--ref",
     R"(if (n > 3) return !fputs("Oops\n\tat Main.main\n", stderr);)", "printed a stack trace"},
    {"validator_that_aborts", "--ref brute.c --validator", "if (n > 1) abort();",
     "the validator judge.c was killed"},
});

INSTANTIATE_TEST_SUITE_P(A, Judges, ::testing::ValuesIn(faulty_judges),
                         [](const auto& each) { return each.param.name; });

class Blame : public Sandbox {
 protected:
  Blame() {
    write("1.in", "2\n3 4\n");
    write("wrong.c", summing_c("sum += n == 2;"));
  }

  Result replay(const std::string& arguments) const {
    return sh("lockstep replay --input 1.in " + arguments);
  }
};

TEST_F(Blame, AHelperThatDiesOfAnExceptionHasGivenNoVerdictButAnAssertionIsOne) {
  write("typo.py",
        "import sys\nif sys.argv[1:] == [] or open(sys.argv[2]).read() != '7\\n': valeus\n");
  write("asserts.py", "import sys\nassert sys.argv[1:] and open(sys.argv[2]).read() == '7\\n'\n");
  EXPECT_THAT(replay("wrong.c --no-sanitize --checker typo.py").err,
              HasSubstr("the checker typo.py exited with code 1"));
  EXPECT_EQ(replay("wrong.c --no-sanitize --checker asserts.py").code, 1);
  EXPECT_EQ(sh("lockstep validate 1.in --validator typo.py").code, 2);
  EXPECT_EQ(sh("lockstep validate 1.in --validator asserts.py").code, 1);
}

TEST_F(Blame, AReferenceWhoseThreadDiesHasCrashed) {
  write("thread.py", "import threading\nthreading.Thread(target=lambda: 1 // 0).start()\n");
  EXPECT_THAT(replay("right.c --no-sanitize --ref thread.py").err,
              HasSubstr("died of an exception in a thread"));
}

TEST_F(Blame, WhatPythonPrintsAsItExitsIsKept) {
  for (const std::string ending : {"class Io:\n    out = open(1, 'w')\nprint(total, file=Io.out)\n",
                                   "class Late:\n    def __del__(self):\n        "
                                   "sys.stdout.write(str(total))\nlate = Late()\n"}) {
    write("late.py", "import sys\ntotal = sum(map(int, sys.stdin.read().split()[1:]))\n" + ending);
    // A finding would be confirmed in a fresh process, so only a missed bug can show the loss.
    const Result result =
        sh("lockstep stress --json --seed 1 --cases 20 --no-sanitize --ref late.py true");
    ASSERT_EXIT_CODE(result, 1);
    EXPECT_EQ(result.program().at("cases"), 1);
  }
}

TEST_F(Blame, APartialScoreIsWrongUnlessTheAnswerGetsNoMore) {
  for (const std::string score :
       {"echo 'partially correct (0) no' >&2; exit 0",
        "echo 'partially correct (50) no' >&2; exit 50", "echo points 0.5 >&2; exit 7"}) {
    const char* const best = score.ends_with('7') ? "echo points 1 >&2 && exit 7" : "exit 0";
    write("checker", fmt::format("#!/bin/sh\ncmp -s \"$2\" \"$3\" && {}\n{}\n", best, score));
    ASSERT_EXIT_CODE(sh("chmod +x checker"), 0);
    EXPECT_EQ(replay("right.c --no-sanitize --checker checker").code, 0) << score;
    EXPECT_EQ(replay("wrong.c --no-sanitize --checker checker").code, 1) << score;
  }
}

TEST_F(Blame, EveryCommandDrawsFromTheGenerator) {
  write("pairs.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n"
        "  int x = atoi(argv[argc - 1]) % 100; printf(\"2\\n%d %d\\n\", x, x); }\n");
  write("doubles.c", summing_c("if (n != 2 || a[0] != a[1]) abort();"));
  for (const std::string command : {"stress", "fuzz", "worst"})
    ASSERT_EXIT_CODE(
        sh("lockstep " + command + " --cases 60 --no-sanitize --gen pairs.c doubles.c"), 0);
}

TEST_F(Blame, AnOwnAllocatorOrStackIsNoFinding) {
  const std::string body =
      "  int n, x; long sum = 0; scanf(\"%d\", &n);\n  while (n--) scanf(\"%d\", &x), sum += x;\n"
      "  printf(\"%ld\\n\", sum); exit(0);\n}\n";
  const std::string head = "#include <cstdio>\n#include <cstdlib>\n#include <vector>\n";
  write("arena.cpp",
        head +
            "alignas(16) char arena[1 << 20]; size_t used;\nvoid* operator new(size_t size) {"
            " return arena + (used += (size + 15) / 16 * 16) - (size + 15) / 16 * 16; }\nvoid "
            "operator delete(void*) noexcept {}\n"
            "int main() {\n  { std::vector<int> v(9); delete[] new char[v.size()]; }\n" +
            body);
  ASSERT_EXIT_CODE(replay("arena.cpp"), 0);
#ifdef __x86_64__
  write(
      "stack.cpp",
      head +
          "int main() {\n  asm(\"movq %0, %%rsp\" ::\"r\"((char*)malloc(1 << 24) + (1 << 24)));\n" +
          body);
  ASSERT_EXIT_CODE(replay("stack.cpp"), 0);
#endif
}

TEST_F(Blame, ASlowProgramThatPrintsMuchIsOnlySlow) {
  write("slow.c", summing_c("printf(\"%1000000d\", n); fflush(stdout); for (;;);"));
  EXPECT_THAT(replay("slow.c --no-sanitize --time-limit 0.1").out,
              ::testing::StartsWith("time-limit"));
}

TEST_F(Blame, WhatOnlyAForkServerFailsOnIsShrunkAgainInFreshProcesses) {
  write("input.fmt", "n:[1, 1e5]\n");
  write("deep.in", "5000\n");
  write(
      "deep.py",
      "import sys\nsys.setrecursionlimit(50)\ndef f(n): return n and f(n - 1)\nf(int(input()))\n");
  const Result result = sh(
      "rm problem.toml; lockstep shrink --json --input-format input.fmt deep.py --input deep.in");
  EXPECT_THAT(std::stoi(counterexample(result)),
              ::testing::AllOf(::testing::Gt(40), ::testing::Le(50)));
  EXPECT_EQ(result.finding().at("reproduced"), result.finding().at("runs"));
}

TEST_F(Blame, AFindingKeepsItsVerdictWhenSeveralLargeCandidatesFailAtOnce) {
  write("input.fmt", "n:[6000, 6100]\nrepeat 1\n  i:[n, n]\n");
  write("big.in", "6100\n6100\n");
  write("loud.c", summing_c("printf(\"%9999d\", n); volatile int big = 2147483647; big += n == "
                            "6100 || n == 6037 || n == 6039 || n == 6041;"));
  const Result result = sh(
      "rm problem.toml; lockstep shrink --json -j4 --input-format input.fmt loud.c --input big.in");
  EXPECT_EQ(result.program().at("verdict"), "sanitizer");
}

}  // namespace
}  // namespace lockstep::test
