// What random input does not find. The victims are model-written.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Hacks : public Sandbox {
 protected:
  /// A search by time, with only the stages that are named.
  Result only(const Words& stages, const std::string& arguments) const {
    std::string line =
        "lockstep stress --json --seed 1 --search-time 100 --shrink-time 0 " + arguments;
    for (const std::string stage :
         {"exhaustive", "small", "medium", "large", "lopsided", "full", "boundaries", "special",
          "constructed", "probe", "worst", "near-miss", "answers", "guided"}) {
      if (std::ranges::count(stages, stage) == 0) line += " --skip " + stage;
    }
    return sh(line);
  }
};

TEST_F(Hacks, TheProbeLearnsATablesSizeAndSparesASaltedOne) {
  write("input.fmt", "n:[1, 60000]\na:list(n, [1, 1e12])\n");
  write("problem.toml", "version = 1\ntime-limit = 0.5\n");
  write("table.cpp",
        "#include <cstdio>\n#include <unordered_set>\nint main() { std::unordered_set<long> s; "
        "s.reserve(123456);\n"
        "  for (long x; scanf(\"%ld\", &x) == 1;) s.insert(x ^ SALT); printf(\"%zu\", s.size()); "
        "}\n");
  const auto finding = only({"probe"}, "--no-sanitize table.cpp --flags -DSALT=0").finding();
  EXPECT_EQ(finding.at("verdict"), "time-limit");
  EXPECT_THAT(finding.at("notes").dump(),
              ::testing::AllOf(HasSubstr("bucket-keys"), HasSubstr("the usual cure")));
  ASSERT_EXIT_CODE(
      only({"probe"}, "--no-sanitize table.cpp -o other --flags \"'-DSALT=(x*x*x>>7)'\""), 0);
}

TEST_F(Hacks, AFixedHashIsCollidedFromTheConstantsInItsSource) {
  write("input.fmt", "n:[1, 1000]\nrepeat n\n  s:string([1, 12], \"a-z\")\n");
  write("exact.py", "print(len(set(open(0).read().split()[1:])))\n");
  write("hashed.py",
        "from functools import reduce\nM = 10**9 + 9\n"
        "print(len({(len(s), reduce(lambda h, c: (h * 313 + ord(c)) % M, s, 0)) for s in "
        "open(0).read().split()[1:]}))\n");
  const Result result =
      sh("lockstep stress --json --seed 1 --cases 300 --shrink-time 0 --ref exact.py hashed.py");
  EXPECT_THAT(result.finding().at("notes").dump(), HasSubstr("colliding-words"));
}

TEST_F(Hacks, AnIndexThatClimbsIsFollowedToTheEndOfItsArray) {
  write("input.fmt", "n:[1, 50000]\na:list(n, [1, 1e9])\n");
  write("problem.toml", "version = 1\n");
  write("records.c",
        "#include <stdio.h>\nint record[50000];\nint main(void) { int top = 0, x; scanf(\"%*d\");\n"
        "  while (scanf(\"%d\", &x) == 1) if (x > record[top]) record[++top] = x;\n  "
        "printf(\"%d\", top); }\n");
  const auto finding = only({"near-miss"}, "records.c").finding();
  EXPECT_EQ(finding.at("verdict"), "sanitizer");
  EXPECT_EQ(finding.at("sizes").at("n"), 50000);
}

TEST_F(Hacks, BothSidesOfAStepInTheAnswerAreTried) {
  write("input.fmt", "x:[1, 1e18]\n");
  const std::string start =
      "#include <stdio.h>\nint main(void) { long x; scanf(\"%ld\", &x); puts(x / 3 ";
  write("brute.c", start + "< 123456789012345678 ? \"NO\" : \"YES\"); }\n");
  write("late.c", start + "<= 123456789012345678 ? \"NO\" : \"YES\"); }\n");
  EXPECT_EQ(counterexample(only({"answers"}, "--no-sanitize late.c")), "370370367037037034\n");
}

TEST_F(Hacks, ThePowersOfAProgramsOwnConstantsComeEarly) {
  write("input.fmt", "x:[1, 1e9]\n");
  write("thirteen.c",
        "#include <stdio.h>\nint main(void) { int x, y; scanf(\"%d\", &x); for (y = x; y % 13 == "
        "0;) y /= 13;\n"
        "  printf(\"%d\\n\", x + (y == 1 && x > 1)); }\n");
  EXPECT_LT(only({"special"}, "--no-sanitize --ref cat thirteen.c").program().at("cases"), 20);
}

TEST_F(Hacks, AnUnsetVariableIsNamedOnTheStackAndOnTheHeap) {
  for (const std::string memory :
       {"volatile int seen[100000];", "volatile int* seen = malloc(400000);"}) {
    write("unset.c", summing_c(memory + " sum += seen[50000 + n] != 0;"));
    EXPECT_THAT(stress("unset.c").finding().at("notes").dump(), HasSubstr("that it never set"))
        << memory;
  }
}

TEST_F(Hacks, GenPrintsAConstructionAndASuiteHoldsSome) {
  write("input.fmt", "n:[1, 4]\na:list(n, [0, 1e9])\n");
  EXPECT_THAT(sh("lockstep gen --strategy most-divisors").out, HasSubstr("931170240"));
  EXPECT_THAT(sh("lockstep gen --strategy narrow-grid").err,
              HasSubstr("has no fields that could hold"));
  EXPECT_THAT(sh("lockstep suite -o out --ref cat").out, HasSubstr("quicksort-killer"));
}

}  // namespace
}  // namespace lockstep::test
