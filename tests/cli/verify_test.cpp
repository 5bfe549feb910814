#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Verify : public Sandbox {
 protected:
  Verify() {
    write("problem.toml", "version = 1\nref = 'brute.c'\nno-sanitize = true\nmutants = 0\n");
    add_test("1", "1\n5\n", "5\n");
    add_test("2", "7\n1 2 3 4 5 6 7\n", "28\n");
    write("small.c", summing_c("sum += n > 5;"));
  }

  void add_test(const std::string& name, std::string_view input, std::string_view answer) const {
    write("tests/" + name + ".in", input);
    write("tests/" + name + ".ans", answer);
  }
  void add_settings(const std::string& text) const {
    write("problem.toml", read("problem.toml") + text);
  }
  Result verify(const std::string& flags = "") const {
    return sh("lockstep verify --json --tests tests --search-time 1 " + flags);
  }

  /// "STATUS: DETAIL".
  static std::string row(const Result& result, const std::string& name) {
    const nlohmann::json json = result.json();
    for (const auto& check : json.at("checks")) {
      if (check.at("name") == name)
        return check.at("status").get<std::string>() + ": " + check.at("detail").get<std::string>();
    }
    return "no such row in " + result.out;
  }
};

TEST_F(Verify, ASoundSuiteHasNotesOnWhatItLacks) {
  add_test("3",
           "\xEF\xBB\xBF"
           "1\r\n5 \r\n",
           "5\r\n");
  const Result result = verify("--html page.html --junit junit.xml");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_THAT(row(result, "inputs"), ::testing::StartsWith("note: all 3 are legal\n3.in has"));
  EXPECT_EQ(row(result, "answers"), "ok: 3 of 3 are confirmed");
  EXPECT_THAT(row(result, "bounds"), HasSubstr("no test has n = 50; the nearest is 7"));
  EXPECT_EQ(row(result, "variety"), "ok: 2 different answers in 3 tests; 2 are `5`");
  EXPECT_THAT(read("page.html"), HasSubstr("no test has n = 50"));
  EXPECT_THAT(read("junit.xml"), HasSubstr(R"(<testcase classname="sound" name="inputs">)"));
}

TEST_F(Verify, EveryIllegalInputAndWrongAnswerIsNamed) {
  add_test("long", "51\n", "0\n");
  add_test("short", "2\n1\n", "1\n");
  add_test("wrong", "1\n3\n", "4\n");
  add_settings("solutions = ['right.c']\n");
  const Result result = verify();
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(row(result, "inputs"),
              ::testing::ContainsRegex("^failed.*long.in:1.*\n.*short.in:2"));
  EXPECT_THAT(row(result, "answers"), HasSubstr("failed: tests/wrong.ans rejects the reference"));
  EXPECT_EQ(row(result, "solution right.c"), "ok: passes every test");
  // As in a package, where the reference is one of the solutions.
  EXPECT_THAT(row(verify("--ref right.c"), "answers"),
              HasSubstr("failed: tests/wrong.ans rejects"));
}

TEST_F(Verify, ACheckerMustLookAtTheWholeOutput) {
  write("twice.c", summing_c(R"(printf("%d ", sum);)"));
  const auto checker_row = [&](const std::string& tokens) {
    write("check.py",
          "import sys\na, b = (open(f).read().split() for f in sys.argv[2:])\n"
          "sys.exit(a" +
              tokens + " != b" + tokens + ")\n");
    return row(sh("rm -f tests/*.ans; lockstep verify --json --tests tests --ref twice.c --checker "
                  "check.py"),
               "checker");
  };
  EXPECT_THAT(checker_row(""), ::testing::StartsWith("ok"));
  EXPECT_EQ(checker_row("[:2]"), "note: it accepts more output after the answer");
  EXPECT_THAT(checker_row("[:1]"),
              HasSubstr("failed: it accepts an output without its last token"));
}

TEST_F(Verify, ACheckerThatCrashesOnSomeDamageIsStillBlindToTheRest) {
  write("word.c", summing_c(R"(printf("sum ");)"));
  write("check.py", "import sys\n{'sum': 1}[open(sys.argv[2]).read().split()[0]]\n");
  const Result result =
      sh("rm tests/*.ans; lockstep verify --json --tests tests --ref word.c --checker check.py");
  EXPECT_THAT(row(result, "checker"),
              HasSubstr("failed: it gives no verdict on an empty output\n"
                        "it accepts an output with every digit or letter changed"));
}

TEST_F(Verify, AMutantThatIsSlowButInTimeIsNotRejected) {
  const auto rejected_with = [&](const std::string& end) {
    write("brute.c", "#include <time.h>\n" + summing_c("int end = " + end + ";\n  end = 0;\n  " +
                                                       "while (end > clock());"));
    return verify("--mutants 400 --time-limit 0.6 --trusted brute.c --ref right.c")
        .json()
        .at("mutants")
        .at("rejected")
        .get<int>();
  };
  EXPECT_LT(rejected_with("200000"), rejected_with("900000"));
}

TEST_F(Verify, SolutionsAreHeldToTheirSubtasksAndTimed) {
  write("slow.c", summing_c("while (n > 5) getpid();"));
  write("same.c", read("small.c"));
  add_settings(R"(time-limit = 0.1
    solution = [{path = 'right.c'}, {path = 'slow.c', expect = 'time-limit', passes = ['short']},
                {path = 'small.c', expect = 'runtime-error'}, {path = 'same.c', passes = []}]
    subtask = [{name = 'short', points = 1, set = {n = '1..5'}}, {name = 'any', points = 9}])");
  const Result result = verify();
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_EQ(row(result, "solution slow.c"), "ok: short: passes\nany: time-limit on 2.in");
  EXPECT_THAT(row(result, "solution small.c"),
              HasSubstr("only by runtime-error, not by wrong-answer"));
  EXPECT_THAT(row(result, "solution same.c"), HasSubstr("failed: it should fail short"));
  EXPECT_THAT(row(result, "quickest too slow"), ::testing::StartsWith("ok: slow.c takes over"));
  EXPECT_EQ(result.json().at("suggested_time_limit"), 1);
}

TEST_F(Verify, AWrongSolutionThatPassesComesWithTheTestToAdd) {
  write("rare.c", summing_c("sum += n == 2;"));
  const Result result = verify("--kill small.c rare.c");
  ASSERT_EXIT_CODE(result, 1);
  ASSERT_EQ(result.json().at("survivors").size(), 1);
  EXPECT_EQ(read(result.json().at("survivors").at(0).at("input")), "2\n0 0\n");
}

TEST_F(Verify, AMutantSurvivesAWeakSuiteButNotAHardenedOne) {
  write("input.fmt", "n:[1, 50]\na:list(n, [0, 100])\n");
  const std::string quirk = "if (n == 3 && a[0] > a[1] && a[1] > a[2] && a[2] > 0) sum = 0;";
  write("brute.c", summing_c(quirk));
  const Result weak = verify("--mutants 40");
  ASSERT_EXIT_CODE(weak, 1);
  const nlohmann::json survivor = weak.json().at("survivors").back();
  EXPECT_EQ(survivor.at("diff").at("before"), quirk);
  std::string mutant = read("brute.c");
  write("mutant.c",
        mutant.replace(mutant.find(quirk), quirk.size(), survivor.at("diff").at("after")));
  EXPECT_EQ(sh("lockstep replay mutant.c --input tests").code, 0);
  EXPECT_EQ(sh("lockstep replay mutant.c --input " + survivor.at("input").dump()).code, 1);

  const Result hardened =
      sh(R"(lockstep suite --mutants 40 -o a -j1 && lockstep suite --mutants 40 -o b -j2 &&
    diff -r a b && ls a/*mutant* && lockstep verify --mutants 40 --tests a)");
  ASSERT_EXIT_CODE(hardened, 0);
  EXPECT_LE(files_under(path("a")).size(), 2 * 60);
}

TEST_F(Verify, AMutantThatDropsAShortcutSurvivesUntilATestMakesItSlow) {
  write("input.fmt", "n:[1, 3e4]\nrepeat n\n  l:[1, n] r:[l, n] x:[1, 1e9]\n");
  write("brute.c", R"(#include <stdio.h>
    int main(void) {
      int n, l, r, x;
      scanf("%d", &n);
      while (scanf("%d%d%d", &l, &r, &x) == 3) {
        if (x == 1)
          continue;
        for (volatile int left = r - l; left; left = (left - 1) / x) {}
      }
      printf("%d\n", n);
    })");
  add_test("1", "1\n1 1 1\n", "1\n");
  add_test("2", "2\n1 2 5\n1 1 1\n", "2\n");
  const Result result = verify("--mutants 40 --time-limit 0.2");
  ASSERT_EXIT_CODE(result, 1);
  const nlohmann::json survivors = result.json().at("survivors");
  const auto dropped = std::ranges::find(survivors, "continue;", [](const nlohmann::json& each) {
    return each.at("diff").at("before").get<std::string>();
  });
  ASSERT_NE(dropped, survivors.end()) << result.out;
  EXPECT_EQ(dropped->at("verdict"), "time-limit");
}

TEST_F(Verify, AHardenedSuiteHasTheLargestAnswer) {
  write("input.fmt", "n:[1, 50]\nrepeat n\n  a:[0, 100] b:[0, 100] c:[0, 100]\n");
  write("brute.c", R"(#include <stdio.h>
    int main(void) {
      int a, b, c, sum = 0;
      for (scanf("%*d"); scanf("%d%d%d", &a, &b, &c) == 3;) sum += 100 + a - b + c;
      printf("%d\n", sum);
    })");
  EXPECT_EQ(sh("lockstep suite --mutants 1 -o out >&2 && sort -n out/*.out | tail -n 1").out,
            "15000\n");
}

TEST_F(Verify, GivenTestsAreValidatedAndKept) {
  write("hand/star.in", "3\r\n7 7 7\r\n");
  write("gen.py", "import sys\nprint(1)\nprint(sys.argv[1])\n");
  add_settings("test = [{input = 'hand/star.in'}, {gen = 'gen.py 42'}]\n");
  ASSERT_EXIT_CODE(sh("lockstep suite -o out --kill small.c"), 0);
  EXPECT_EQ(sh("cat out/*-star.in out/*-gen_py_42.out").out, "3\n7 7 7\n42\n");
  write("hand/star.in", "3\n7 7 700\n");
  const Result illegal = sh("lockstep suite -o other");
  ASSERT_EXIT_CODE(illegal, 2);
  EXPECT_THAT(illegal.err, HasSubstr("hand/star.in:2:5"));
}

TEST_F(Verify, AMisspeltSubtaskIsShown) {
  add_settings(
      "solution = [{path = 'small.c', passes = ['shrot']}]\nsubtask = [{name = 'short', points = "
      "1}]");
  EXPECT_THAT(verify().err, HasSubstr("there is no such subtask; did you mean `short`?"));
}

}  // namespace
}  // namespace lockstep::test
