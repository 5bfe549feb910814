// Inputs that come from the user's own generator or encoder. The generators are model-written.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

struct Generator {
  const char* name;
  const char* file;
  /// Prints n from 1 to 50, and then n multiples of 10 up to 100.
  const char* text;
};

class Recorded : public Sandbox, public ::testing::WithParamInterface<Generator> {};

TEST_P(Recorded, AFindingShrinksToTheSmallestThatItCouldPrint) {
  write(GetParam().file, GetParam().text);
  // The parts of testlib.h that matter here.
  write(
      "testlib.h",
      "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n#include <cstdio>\n#include <cstdlib>\nstruct "
      "random_t {\n  unsigned long long seed;\n"
      "  int next(int n) {\n    return ((seed = seed * 6364136223846793005 + 1) >> 33) % n;\n  }\n"
      "  int next(int from, int to) { return next(to - from + 1) + from; }\n} rnd;\n#endif\n");
  write("wrong.c", summing_c("for (int i = 1; i < n; ++i) sum += a[i - 1] == 70 && a[i] == 30;"));
  const Result result =
      sh(fmt::format("rm problem.toml; lockstep stress --json --seed 1 --cases 300 --no-sanitize "
                     "--gen {} --ref brute.c wrong.c",
                     GetParam().file));
  EXPECT_THAT(counterexample(result), ::testing::MatchesRegex("2\n70 30 ?\n")) << result.out;
}

constexpr auto generators = std::to_array<Generator>({
    {"python_with_no_seed", "gen.py",
     "import random\nn = random.randint(1, 50)\nprint(n)\nprint(*(random.choice(range(0, 101, 10)) "
     "for _ in range(n)))\n"},
    {"c_seeded_by_the_clock", "gen.c",
     "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) { srand(time(0)); "
     "int n = rand() % 50 + 1;\n"
     "  printf(\"%d\\n\", n); while (n--) printf(\"%d \", rand() % 11 * 10); }\n"},
    {"cpp_with_a_helper", "gen.cpp",
     "#include <cstdio>\n#include <random>\nstd::mt19937_64 engine;\n"
     "int rnd(int l, int r) { return std::uniform_int_distribution<int>(l, r)(engine); }\n"
     "int main(int, char** argv) { engine.seed(atoi(argv[1])); int n = rnd(1, 50);\n"
     "  printf(\"%d\\n\", n); while (n--) printf(\"%d \", rnd(0, 10) * 10); }\n"},
    {"testlib", "gen.cpp",
     "#include \"testlib.h\"\nint main(int, char** argv) { rnd.seed = atoi(argv[1]); int n = "
     "rnd.next(1, 50);\n"
     "  printf(\"%d\\n\", n); while (n--) printf(\"%d \", rnd.next(11) * 10); }\n"},
});

INSTANTIATE_TEST_SUITE_P(Each, Recorded, ::testing::ValuesIn(generators),
                         [](const auto& each) { return each.param.name; });

class Generated : public Sandbox {
 protected:
  Generated() { fs::remove(path("problem.toml")); }
};

TEST_F(Generated, AFindingIsDroppedWhenWhatTheGeneratorImportsChanges) {
  write("limits.py", "LOW = -100\n");
  write("gen.py", "import random, limits\nprint(1)\nprint(random.randint(limits.LOW, 100))\n");
  write("unsigned.c", summing_c("if (sum < 0) sum = 0;"));
  const std::string arguments =
      "--no-sanitize --gen gen.py --ref brute.c --shrink-time 0 --cases 30 unsigned.c";
  ASSERT_EXIT_CODE(stress(arguments), 1);
  write("limits.py", "LOW = 1\n");
  fs::last_write_time(path("limits.py"),
                      fs::file_time_type::clock::now() + std::chrono::seconds(1));
  ASSERT_EXIT_CODE(stress(arguments), 0);
}

TEST_F(Generated, SteeringReachesWhatChanceDoesNot) {
  write("gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) { "
        "srand(atoi(argv[1]));\n"
        "  puts(\"9\"); for (int i = 0; i < 9; ++i) printf(\"%d \", rand() % 100000); }\n");
  write("wrong.c", summing_c("sum += sum == 9 * a[0];"));
  const std::string run =
      "lockstep stress --seed 1 --cases 800 --no-sanitize --gen gen.c --ref brute.c wrong.c";
  EXPECT_EQ(sh(run + " --skip steered").code, 0);
  EXPECT_EQ(sh(run).code, 1);
}

TEST_F(Generated, RandomnessThatIsNotCaughtIsSaidSo) {
  write("gen.py", "import os, random\nn = random.randint(1, 9)\nprint(n)\nprint(*os.urandom(n))\n");
  write("wrong.c", summing_c("sum += n > 2;"));
  const auto finding = stress("--no-sanitize --gen gen.py --ref brute.c wrong.c").finding();
  EXPECT_THAT(finding.at("notes").dump(), HasSubstr("could be recorded"));
}

using Encoded = Sandbox;

TEST_F(Encoded, ProgramsGetTheEncodedInputAndThePlainOneIsShrunkAndShown) {
  const std::string problem =
      "-p \"$SRC/examples/online-ranks\" --no-sanitize --skip={large,full,lopsided,boundaries} "
      "\"$SRC/examples/online-ranks/";
  ASSERT_EXIT_CODE(stress(problem + "solution.cpp\""), 0);
  const Result result = stress(problem + "wrong.cpp\"");
  EXPECT_EQ(result.finding().at("sizes").at("q"), 4);
  EXPECT_NE(read(result.finding().at("plain").get<std::string>()), counterexample(result));
  const Result rerun = sh(result.finding().at("rerun"));
  ASSERT_EXIT_CODE(rerun, 1);
  EXPECT_THAT(rerun.out, HasSubstr("before encoding"));
}

TEST_F(Encoded, ASuiteAndGenGiveEncodedInputs) {
  write("input.fmt", "n:[1, 1]\na:list(n, [7, 7])\n");
  EXPECT_EQ(sh("lockstep gen --encode 'tr 7 9' && lockstep suite -o out --encode 'tr 7 9' > "
               "/dev/null && cat out/*.out")
                .out,
            "1\n9\n9\n");
}

}  // namespace
}  // namespace lockstep::test
