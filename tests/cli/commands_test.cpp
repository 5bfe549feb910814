#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

using Commands = Sandbox;

TEST_F(Commands, EverySolverAnswersEverySample) {
  const Result result = sh(R"sh(
    for answer in "$SRC"/problems/*/samples/*.ans; do
      problem=$(basename "$(dirname "$(dirname "$answer")")")
      for solver in reference treap splay fast; do
        lockstep solve -p "$problem" --solver $solver < "${answer%.ans}.in" | cmp - "$answer" && echo same
      done
    done | grep -c same)sh");
  EXPECT_EQ(result.out, "24\n") << result.err;
}

TEST_F(Commands, InputAsPeopleSaveItGivesTheCleanResult) {
  write("saved.in",
        "\xEF\xBB\xBF+4\t2 \r\n\r\n1\xC2\xA0"
        "1 4\r\n3 1");
  EXPECT_EQ(sh("lockstep solve -p array < saved.in").out, "1 4 10\n4\n4 3 2 1\n");
  EXPECT_EQ(sh("lockstep validate -p array saved.in").code, 0);
  EXPECT_EQ(sh("lockstep validate -p array --strict saved.in").code, 1);
  for (const std::string command : {"replay", "shrink"}) {
    const Result result =
        sh("lockstep " + command +
           " -p array --no-sanitize \"$SRC/examples/forgotten_push.cpp\" --input saved.in");
    ASSERT_EXIT_CODE(result, 1);
    EXPECT_THAT(result.out, HasSubstr("wrong-answer"));
  }
}

TEST_F(Commands, AnIllegalInputGetsItsPlaceAndCause) {
  write("bad.in", "4 1\n3 5\n");
  const Result validated = sh("lockstep validate -p array bad.in");
  EXPECT_EQ(validated.code, 1);
  EXPECT_THAT(validated.out, HasSubstr("bad.in:2:3"));
  const Result solved = sh("lockstep solve -p array < bad.in");
  EXPECT_EQ(std::pair(solved.code, solved.out), std::pair(1, std::string()));
  EXPECT_THAT(solved.err, HasSubstr(":2:3"));
  EXPECT_EQ(sh("lockstep replay -p array right.c --input bad.in").code, 2);
}

TEST_F(Commands, EveryListedStrategyGivesALegalInputThatItsSeedDecides) {
  const Result result = sh(R"sh(
    for strategy in $(lockstep list -p array | awk '/^    / { print $1 }'); do
      gen="lockstep gen -p array --strategy $strategy --seed 5 --set n=1..300 --set q=1..300"
      $gen > first.in && $gen | cmp - first.in && lockstep validate --strict -p array first.in || exit
    done)sh");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_GE(std::ranges::count(result.out, '\n'), 10);
}

TEST_F(Commands, MistakesInACommandLineAreNamedWithASuggestion) {
  const std::map<std::string, std::string> mistakes = {
      {"stres", "did you mean `stress`"},
      {"stress --sead 1", "did you mean `--seed`"},
      {"stress -p aray x.cpp", "did you mean `array`"},
      {"stress --time-limit 2parsecs right.c", "--time-limit: expected a time"},
      {"stress --shard 3/2 right.c", "--shard"},
      {"stress missing.cpp", "no such file"},
      {"gen --set m=3", "`m`"},
      {"solve -p array --solver trep", "did you mean `treap`"}};
  for (const auto& [arguments, message] : mistakes) {
    const Result result = sh("lockstep " + arguments);
    EXPECT_EQ(result.code, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(Commands, AnErrorTakesThePlaceOfTheProgramsInJson) {
  write("broken.cpp", "int main() { return undeclared; }\n");
  const Result result = stress("broken.cpp");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.json().at("error"), HasSubstr("broken.cpp:1:21"));
  EXPECT_FALSE(result.json().contains("programs"));
}

TEST_F(Commands, ProgramsMayFollowTheInputsOfReplay) {
  write("1.in", "1\n5\n");
  for (const std::string words : {"1.in right.c", "1.in 1.in right.c 'echo 5'", "1.in right.c -j1"})
    ASSERT_EXIT_CODE(sh("lockstep replay --no-sanitize --input " + words), 0);
}

TEST_F(Commands, ListTakesALooseFormat) {
  EXPECT_THAT(sh("rm problem.toml; lockstep list --input-format input.fmt").out,
              HasSubstr("\ninput\n"));
}

TEST_F(Commands, WithoutSizesAReportNamesTheLargestValue) {
  write("input.fmt", "n:[1, 1e6]\n");
  EXPECT_THAT(sh("lockstep stress --seed 1 --cases 50 --ref cat 'head -n 1'").out,
              ::testing::ContainsRegex("checked up to n = [0-9]{6,7}\n"));
}

TEST_F(Commands, EveryHelpHasAnExample) {
  for (const std::string name : {"stress", "fuzz", "shrink", "replay", "worst", "bench", "suite",
                                 "gen", "validate", "solve", "bundle", "init", "list"}) {
    const Result help = sh("lockstep " + name + " --help");
    EXPECT_EQ(help.code, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  lockstep " + name));
  }
}

TEST_F(Commands, InitWritesAFolderThatRunsAndOverwritesNothing) {
  ASSERT_EXIT_CODE(
      sh("lockstep init mine && cd mine && lockstep stress --seed 1 --cases 100 --set n=1..100 "
         "--no-sanitize"),
      0);
  EXPECT_EQ(counterexample(stress("-p ./mine --no-sanitize mine/wrong.cpp")), "1\n-1\n");
  write("mine/brute.cpp", "my work");
  EXPECT_EQ(sh("lockstep init mine").code, 2);
  EXPECT_EQ(read("mine/brute.cpp"), "my work");
}

TEST_F(Commands, MistakesInAProblemFolderPointAtTheirPlace) {
  const std::map<std::string, std::string> mistakes = {
      {"version = 1\ntime-limt = 2\n", "did you mean `time-limit`"},
      {"version = 1\nmemory-limit = 'lots'\n", "problem.toml:2:16"},
      {"version = 2\n", "version"},
      {"version = 1\ninput-format = 'other.fmt'\n", "problem.toml:2:16"},
      {"version = 1\n[[subtask]]\nname = '../x'\npoints = 1\n", "problem.toml:3:8"}};
  for (const auto& [text, message] : mistakes) {
    write("problem.toml", text);
    const Result result = sh("lockstep gen");
    EXPECT_EQ(result.code, 2) << text;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(Commands, SamplesAreHeldToTheFormatAndTheReferenceBeforeTheSearch) {
  write("samples/1.in", "2\n1 200\n");
  EXPECT_THAT(stress("right.c").err, HasSubstr("samples/1.in:2:3"));
  write("samples/1.in", "2\n1 2\n");
  write("samples/1.ans", "4\n");
  EXPECT_THAT(stress("right.c").err,
              HasSubstr("the reference brute.c disagrees with samples/1.ans"));
}

}  // namespace
}  // namespace lockstep::test
