// Programs that misbehave, and programs that only look as if they did.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

struct Behaviour {
  const char* name;
  const char* code;
  const char* verdict;
};

class Verdicts : public Sandbox, public ::testing::WithParamInterface<Behaviour> {};

TEST_P(Verdicts, IsJudged) {
  write("subject.c", summing_c(GetParam().code));
  const Result result =
      stress("subject.c --time-limit 0.3 --memory-limit 64 --output-limit 4 --shrink-time 1");
  ASSERT_EXIT_CODE(result, std::string_view(GetParam().verdict) == "ok" ? 0 : 1);
  EXPECT_EQ(result.program().at("verdict"), GetParam().verdict);
}

constexpr auto behaviours = std::to_array<Behaviour>({
    {"spins", "while (n == 1);", "time-limit"},
    {"sleeps", "sleep(1000);", "time-limit"},
    {"floods_output", "for (;;) puts(\"flood\");", "output-limit"},
    {"floods_errors", "for (;;) fprintf(stderr, \"%200d\\n\", n);", "output-limit"},
    {"hogs_memory", "for (;;) { char* volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }",
     "memory-limit"},
    {"prints_binary", "fwrite(\"\\xff\\0\\x1b[2J\", 1, 6, stdout);", "wrong-answer"},
    {"exits_with_a_code", "if (n == 1) return 3;", "runtime-error"},
    {"crashes", "if (n == 2) *(volatile int*)0 = 1;", "runtime-error"},
    {"kills_its_parent", "int kill(int, int); kill(getppid(), 9); sleep(1);", "runtime-error"},
    {"reads_out_of_bounds", "int* b = calloc(n, 4); volatile int x = b[n]; (void)x;", "sanitizer"},
    {"overflows", "volatile int x = 2147483647; x += n;", "sanitizer"},
    {"pads_its_output", "printf(\"\\r\\n %d  \\r\", sum); return 0;", "ok"},
    {"leaks", "char* volatile p = malloc(100); (void)p;", "ok"},
    {"reserves_without_using", "char* volatile p = malloc(900 << 20); (void)p;", "ok"},
    {"logs_to_errors", "for (int i = 0; i < 2000; ++i) fprintf(stderr, \"%100d\\n\", i);", "ok"},
    {"closes_its_streams", "printf(\"%d\\n\", sum); fclose(stdin); fclose(stdout); return 0;",
     "ok"},
    {"leaves_a_child", "if (n == 1 && fork() == 0) { setsid(); sleep(1000); }", "ok"},
});

INSTANTIATE_TEST_SUITE_P(AProgramThat, Verdicts, ::testing::ValuesIn(behaviours),
                         [](const auto& each) { return each.param.name; });

using Diagnosis = Sandbox;

TEST_F(Diagnosis, AProgramThatNeverReadsIsJustWrong) {
  EXPECT_EQ(stress("'echo 0'").program().at("verdict"), "wrong-answer");
}

TEST_F(Diagnosis, ASanitizerFindingNamesTheUsersLine) {
  write("v.cpp",
        "#include <cstdio>\n#include <vector>\nint main() {\n  std::vector<int> v(2);\n  "
        "v.reserve(9);\n"
        "  int n, sum = 0, x;\n  std::scanf(\"%d\", &n);\n  if (n == 2) v[n] = 1;\n"
        "  while (std::scanf(\"%d\", &x) == 1) sum += x;\n  std::printf(\"%d\", sum);\n}\n");
  const auto finding = stress("v.cpp").finding();
  EXPECT_EQ(finding.at("verdict"), "sanitizer");
  EXPECT_EQ(finding.at("source").at("line"), 8);
  EXPECT_EQ(stress("v.cpp --no-sanitize").code, 0);
}

TEST_F(Diagnosis, ASecondCompilerExposesTheOrderOfEvaluation) {
  write("order.c",
        "#include <stdio.h>\nint next(void) { int x = 0; scanf(\"%d\", &x); return x; }\n"
        "int total(int first, int n) { while (--n > 0 && n < 50) first += next(); return first; }\n"
        "int main(void) { printf(\"%d\\n\", total(next(), next())); }\n");
  EXPECT_EQ(stress("order.c --no-sanitize").code, 0);
  EXPECT_EQ(stress("order.c").finding().at("build"), "sanitized");
}

TEST_F(Diagnosis, AFailureThatComesAndGoesKeepsItsVerdictAndSaysHowOften) {
  write("flaky.c",
        summing_c("unsigned char coin; getentropy(&coin, 1); sum += n > 2 && coin % 3 == 0;"));
  const auto finding = stress("flaky.c --no-sanitize").finding();
  EXPECT_EQ(finding.at("verdict"), "wrong-answer");
  EXPECT_LT(finding.at("reproduced"), finding.at("runs"));
  EXPECT_EQ(finding.at("sizes").at("n"), 3);
}

TEST_F(Diagnosis, DeepRecursionPassesWithANoteAndFailsOnASmallStack) {
  write("deep.c",
        "int dive(int d) { volatile char pad[1000]; pad[0] = 0; return d ? dive(d - 1) + pad[0] : "
        "0; }\n" +
            summing_c("if (n == 3) sum += dive(20000);"));
  EXPECT_THAT(sh("lockstep stress --seed 1 --cases 40 deep.c").out, HasSubstr("MiB of stack"));
  const auto finding = stress("deep.c --stack-limit 8MiB").finding();
  EXPECT_EQ(finding.at("verdict"), "runtime-error");
  EXPECT_THAT(finding.at("notes").at(0), HasSubstr("stack overflow"));
}

TEST_F(Diagnosis, FixedFileNamesAreSuggestedAndThenWork) {
  write("files.c",
        "#include <stdio.h>\n__attribute__((constructor)) void open_files(void) {\n"
        "  freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout);\n}\n" +
            summing_c(""));
  EXPECT_THAT(sh("lockstep stress --seed 1 --cases 9 files.c").out,
              HasSubstr("--input-file sum.in --output-file sum.out"));
  ASSERT_EXIT_CODE(stress("files.c --input-file sum.in --output-file sum.out"), 0);
  EXPECT_FALSE(fs::exists(path("sum.out")));
}

TEST_F(Diagnosis, AFailureOfTheFastPathAloneIsNoFinding) {
  write("depth.py",
        "import sys\nassert sys._getframe().f_back is None\nprint(sum(map(int, "
        "sys.stdin.read().split()[1:])))\n");
  const Result result = sh("lockstep stress --json --seed 1 --cases 6 depth.py");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_EQ(result.program().at("cases"), 6);
}

}  // namespace
}  // namespace lockstep::test
