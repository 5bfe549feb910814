#include <yaml-cpp/yaml.h>

#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Suite : public Sandbox {
 protected:
  Suite() {
    write("samples/1.in", "2\n1 2\n");
    write("small_array.c", summing_c("sum += n > 40;"));
    write("rare.c", summing_c("sum += n == 17 && a[0] == a[16];"));
  }

  void add_subtasks() const {
    write("problem.toml", read("problem.toml") +
                              "[[subtask]]\nname = 'short'\npoints = 30\nset = { n = '1..5' }\n"
                              "[[subtask]]\nname = 'any'\npoints = 70\n");
  }
};

TEST_F(Suite, APlainSuiteIsLegalAnsweredAndDecidedByItsSeed) {
  const Result result = sh(
      R"sh(lockstep suite -o a -j1 && lockstep suite -o b -j3 && lockstep suite -o c --seed 2 || exit
    diff -r a b && ! diff -r a c && lockstep validate --strict a && gcc brute.c -o brute || exit
    for test in a/*.in; do ./brute < "$test" | cmp - "${test%.in}.out" || exit; done)sh");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_THAT(result.out, Not(HasSubstr("warning")));
  const auto tests = nlohmann::json::parse(read("a/.manifest.json")).at("tests");
  EXPECT_EQ(files_under(path("a")).size(), 2 * tests.size());
  EXPECT_THAT(tests.size(), ::testing::AllOf(::testing::Gt(20), ::testing::Le(60)));
  write("recipe.toml", tests.back().at("recipe").get<std::string>());
  EXPECT_EQ(sh("lockstep gen --strategy recipe.toml --seed " + tests.back().at("seed").dump()).out,
            read("a/" + tests.back().at("input").get<std::string>()));
}

TEST_F(Suite, KillKeepsAFewTestsAndNamesASurvivor) {
  const Result result =
      sh("lockstep suite -o out --json --search-time 1 --kill small_array.c rare.c right.c");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_EQ(result.json().at("suite").at("survivors"), nlohmann::json{"right.c"});
  // The sample, uniform input, two killers, and the smallest input for its bounds.
  EXPECT_LE(result.json().at("suite").at("tests").size(), 5);
  EXPECT_THAT(result.json().at("suite").at("warnings"), ::testing::IsEmpty());
  EXPECT_EQ(sh("lockstep replay --no-sanitize rare.c --input out").code, 1);
}

TEST_F(Suite, KeepAllKeepsTheTestsThatRejectNothing) {
  const Result result = sh("lockstep suite -o out --json --keep-all --kill small_array.c");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_GT(result.json().at("suite").at("tests").size(), 20);
}

TEST_F(Suite, WhatFailsASubtaskAlsoFailsAWiderOne) {
  write("problem.toml",
        "version = 1\nref = 'brute.c'\n[[subtask]]\nname = 'one'\npoints = 1\nset = { n = '1', a = "
        "'73' }\n[[subtask]]\nname = 'any'\npoints = 9\n");
  write("input.fmt", "n:[1, 50]\na:list(n, [0, 1e6])\n");
  write("needle.c", summing_c("sum += n == 1 && sum == 73;"));
  ASSERT_EXIT_CODE(sh("lockstep suite -o out --kill needle.c"), 0);
  EXPECT_EQ(sh("cat out/*-any-kills-needle.in").out, "1\n73\n");
}

TEST_F(Suite, AKattisPackageTakesTheFoldersStatementAndLimit) {
  write("statement.tex", "Add them up.\n");
  ASSERT_EXIT_CODE(sh("lockstep suite -o sum --to kattis --time-limit 0.5"), 0);
  EXPECT_EQ(read("sum/.timelimit"), "0.5\n");
  EXPECT_EQ(read("sum/problem_statement/problem.en.tex"), "Add them up.\n");
}

TEST_F(Suite, ItReplacesOnlyWhatItWrote) {
  ASSERT_EXIT_CODE(sh("lockstep suite -o out/ && lockstep suite -o out --to dmoj"), 0);
  EXPECT_FALSE(fs::exists(path("out/.manifest.json")));
  write("out/init.yml", "edited");
  write("mine/notes.txt", "mine");
  EXPECT_THAT(sh("lockstep suite -o out").err, HasSubstr("init.yml, which was changed"));
  EXPECT_THAT(sh("lockstep suite -o mine").err,
              HasSubstr("notes.txt, which is not part of a suite"));
  EXPECT_EQ(read("out/init.yml") + read("mine/notes.txt"), "editedmine");
}

TEST_F(Suite, WithoutSoundAnswersItWritesNothing) {
  EXPECT_EQ(sh("lockstep suite -o out --trusted small_array.c").code, 2);
  EXPECT_THAT(
      sh("rm problem.toml; lockstep suite -o out --input-format input.fmt --trusted brute.c").err,
      HasSubstr("give --ref"));
  EXPECT_EQ(sh("ls -A | grep -e '^out' -e '^.lockstep'").out, "");
}

TEST_F(Suite, WhateverWroteAnAnswerHasPassedTheSanitizers) {
  write("cramped.c",
        summing_c("int few[40]; volatile int last = n - 1; few[last] = 0; sum += few[last];"));
  EXPECT_THAT(sh("lockstep suite -o out --ref cramped.c").err,
              HasSubstr("cramped.c has undefined behaviour"));
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(Suite, AReferenceThatGivesUpOnLargeTestsWritesNone) {
  write("quits.c", summing_c("if (n > 20) return 0;"));
  EXPECT_THAT(sh("lockstep suite -o out --no-sanitize --ref quits.c").err,
              HasSubstr("every answer is empty above"));
}

TEST_F(Suite, EverySolutionIsJudgedBeforeItIsShipped) {
  write("problem.toml", read("problem.toml") + "solutions = ['right.c', 'small_array.c']\n");
  EXPECT_THAT(sh("lockstep suite -o sum --to kattis").err,
              HasSubstr("small_array.c gets wrong-answer"));
  EXPECT_FALSE(fs::exists(path("sum")));
}

TEST_F(Suite, AReferenceThatBreaksTheLimitIsNotShippedAsAccepted) {
  write("brute.c", summing_c("static char waste[40 << 20]; if (n == 50) memset(waste, n, sizeof "
                             "waste); sum += waste[n] == 1;"));
  EXPECT_THAT(sh("lockstep suite -o sum --to kattis --memory-limit 16 --no-sanitize").out,
              HasSubstr("not shipped as accepted"));
  EXPECT_FALSE(fs::exists(path("sum/submissions/accepted")));
}

TEST_F(Suite, OneDullAnswerDoesNotFillIt) {
  fs::remove_all(path("samples"));
  write("brute.c", summing_c("for (int i = 1; i < n; ++i) if (a[i] < a[i - 1]) sum = -1;"));
  const Result result =
      sh("lockstep suite -o out --no-sanitize > /dev/null; echo $((100 * $(cat out/*.out | grep "
         "-cx -e -1) / $(ls out/*.out | wc -l)))");
  EXPECT_THAT(std::stoi(result.out), ::testing::AllOf(::testing::Gt(10), ::testing::Lt(40)));
}

TEST_F(Suite, AKillerGoesIntoEverySubtaskWhereItIsLegal) {
  write("problem.toml",
        "version = 1\nref = 'brute.c'\n[[subtask]]\nname = 'any'\npoints = 9\n[[subtask]]\n"
        "name = 'one'\npoints = 1\nset = { n = '1', a = '7373' }\n");
  write("input.fmt", "n:[1, 50]\na:list(n, [0, 1e6])\n");
  write("needle.c", summing_c("sum += n == 1 && sum == 7373;"));
  ASSERT_EXIT_CODE(sh("lockstep suite -o out --kill needle.c"), 0);
  EXPECT_EQ(sh("cat out/*-any-kills-needle.in").out, "1\n7373\n");
}

TEST_F(Suite, APrivateFolderStaysPrivate) {
  EXPECT_EQ(sh("mkdir -m 700 out; lockstep suite -o out > /dev/null; stat -c %a out").out, "700\n");
}

TEST_F(Suite, ABoundThatNoTestReachesGetsAWarning) {
  write("not_full.c", summing_c("return n == 50;"));
  EXPECT_THAT(sh("lockstep suite -o out --validator not_full.c").out,
              HasSubstr("no test has n = 50"));
}

TEST_F(Suite, DmojGetsABatchForEachSubtask) {
  add_subtasks();
  ASSERT_EXIT_CODE(sh("lockstep suite -o out --to dmoj && lockstep validate --set "
                      "n=1..5 out/*-short-*.in"),
                   0);
  const YAML::Node init = YAML::Load(read("out/init.yml"));
  std::vector<int> points;
  for (const auto& entry : init["test_cases"]) points.push_back(entry["points"].as<int>());
  EXPECT_EQ(points, (std::vector{30, 70, 0}));
  EXPECT_TRUE(
      fs::exists(path("out") / init["test_cases"][1]["batched"][0]["out"].as<std::string>()));
}

TEST_F(Suite, AKattisPackageHasWorkingValidatorsAndSortedSubmissions) {
  add_subtasks();
  write("checker.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n");
  const Result result = sh(
      R"sh(lockstep suite -o sum --to kattis --checker checker.py --kill small_array.c > /dev/null && cd sum || exit
    g++ input_validators/format.cpp -o ../format && g++ input_validators/subtask-short.cpp -o ../short || exit
    large=$(ls data/secret/any/*uniform.in)
    ../format < $large; echo $?; (cat $large; echo) | ../format; echo $?
    ../short subtask-any < $large; echo $?; ../short subtask-short < $large; echo $?
    for output in 3 4; do echo $output | output_validators/checker/run data/sample/*.in data/sample/*.ans ../; echo $?; done
    ls submissions/*/*)sh");
  EXPECT_EQ(result.out,
            "42\n43\n42\n43\n42\n43\nsubmissions/accepted/brute.c\nsubmissions/partially_accepted/"
            "small_array.c\n")
      << result.err;
  EXPECT_EQ(YAML::Load(read("sum/problem.yaml"))["type"].as<std::string>(), "scoring");
  EXPECT_EQ(YAML::Load(read("sum/data/secret/short/testdata.yaml"))["accept_score"].as<int>(), 30);
}

TEST_F(Suite, APackageThatItWroteIsAProblemAgain) {
  add_subtasks();
  ASSERT_EXIT_CODE(sh("lockstep suite -o sum --to kattis-2025 --no-sanitize && rm problem.toml"),
                   0);
  const Result result = stress("-p ./sum --no-sanitize small_array.c");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(counterexample(result), ::testing::StartsWith("41\n"));
}

TEST_F(Suite, EachOfBubblesSubtasksGetsItsOwnAdversaries) {
  ASSERT_EXIT_CODE(
      sh(R"sh(rm problem.toml; lockstep suite -p bubble --no-sanitize -o out --to dmoj && ls out/*-3-passes-first-late-values.in &&
    lockstep validate --input-format "$SRC/problems/bubble/subtasks/passes-first.fmt" out/*-3-passes-first-*.in)sh"),
      0);
  std::vector<int> points;
  for (const auto& entry : YAML::Load(read("out/init.yml"))["test_cases"])
    points.push_back(entry["points"].as<int>());
  EXPECT_EQ(points, (std::vector{10, 10, 20, 25, 25, 10, 0}));
}

}  // namespace
}  // namespace lockstep::test
