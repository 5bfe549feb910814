// `bench`, by counted cost alone. tests/fuzz/gate_test.cpp has the rules for times.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Bench : public Sandbox {
 protected:
  Bench() {
    write("input.fmt", "n:[1, 1000]\na:list(n, [0, 1e6])\n");
    write("brute.c", summing(""));
    write("right.c", summing(""));
    // Quadratic on falling values, and next to free on uniform ones.
    write("scan.c", summing("while (falls < 12 && a[falls] > a[falls + 1]) ++falls;\n"
                            "for (volatile int k = 0; falls == 12 && k < n * n; ++k) {}"));
  }

  static std::string summing(const std::string& extra) {
    return "#include <stdio.h>\n#include <stdlib.h>\nint a[1000], n, falls;\nint main(void) {\n"
           "long sum = 0;\nif (scanf(\"%d\", &n) != 1) return 9;\n"
           "for (int i = 0; i < n && scanf(\"%d\", a + i) == 1; ++i) sum += a[i];\n" +
           extra + "\nprintf(\"%ld\\n\", sum);\n}\n";
  }

  Result bench(const std::string& arguments) const {
    return sh("lockstep bench --no-sanitize --cases 20 --rounds 3 " + arguments);
  }
};

TEST_F(Bench, ShowsEachProgramOnEachInputWithItsGrowth) {
  write("recipes/short.toml", "version = 1\n[sizes]\nn = 500\n");
  const Result result = bench("--json right.c scan.c");
  ASSERT_EXIT_CODE(result, 0);
  const auto inputs = result.json().at("benchmark");
  EXPECT_EQ(inputs.at(0).at("input"), "uniform");
  EXPECT_EQ(inputs.at(1).at("input"), "short");
  ASSERT_EQ(inputs.back().at("input"), "worst for scan.c");
  const auto results = inputs.back().at("results");
  EXPECT_NEAR(results.at(0).at("exponent").get<double>(), 1, 0.1);
  EXPECT_NEAR(results.at(1).at("exponent").get<double>(), 2, 0.2);
  EXPECT_EQ(results.at(1).at("rounds").size(), 3);
  EXPECT_EQ(results.at(1).at("checked"), true);
  EXPECT_EQ(sh("lockstep validate " + inputs.back().at("file").get<std::string>()).code, 0);
}

TEST_F(Bench, TheGateFindsTheNewProgramsOwnWorstCase) {
  const Result result = bench("--json scan.c --against right.c --junit report.xml");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_EQ(result.program().at("verdict"), "regression");
  const auto changes = result.program().at("gate").at("changes");
  EXPECT_EQ(changes.at(0).at("regression"), false);
  EXPECT_EQ(changes.back().at("regression"), true);
  EXPECT_EQ(changes.back().at("unit"), "blocks");
  EXPECT_THAT(read("report.xml"), HasSubstr("<failure type=\"regression\" message=\"worst for"));
  write("problem.toml", "version = 1\nagainst = 'right.c'\nmax-regression = '1000000%'\n");
  EXPECT_EQ(bench("scan.c").code, 0);
}

TEST_F(Bench, AnUnchangedProgramRepeatsItsSavedCountsExactly) {
  ASSERT_EQ(bench("scan.c --seed 5 --save saved").code, 0);
  const auto first = nlohmann::json::parse(read("saved")).at("benchmarks").at(0);
  EXPECT_EQ(first.at("name"), "scan.c/uniform");
  EXPECT_EQ(first.at("time_unit"), "ms");
  const Result result = sh("lockstep bench --json scan.c --against saved --save saved");
  ASSERT_EXIT_CODE(result, 0);
  const auto changes = result.program().at("gate").at("changes");
  ASSERT_EQ(changes.size(), 2);
  for (const auto& change : changes) {
    EXPECT_EQ(change.at("before"), change.at("after"));
    EXPECT_EQ(change.at("worst_against_worst"), false);
  }
}

TEST_F(Bench, ASavedFileJudgesAnUnseenInputAndOutlivesARegression) {
  ASSERT_EQ(bench("right.c --save saved.json").code, 0);
  const std::string saved = read("saved.json");
  const Result result = bench("scan.c --against saved.json --save saved.json");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(result.out, HasSubstr("blocks on the saved worst to"));
  EXPECT_EQ(read("saved.json"), saved);
  const Result narrowed = bench("right.c --against saved.json --set n=1..99");
  ASSERT_EXIT_CODE(narrowed, 2);
  EXPECT_THAT(narrowed.err, HasSubstr("--save again"));
}

TEST_F(Bench, AWrongOrCrashingProgramGetsNoTime) {
  write("<b>.c", summing("sum += n == 1000;"));
  write("crash.c", summing("if (n == 1000) abort();"));
  const Result result = bench("--json '<b>.c' crash.c --shrink-time 0 --html page.html");
  ASSERT_EXIT_CODE(result, 1);
  const auto results = result.json().at("benchmark").at(0).at("results");
  EXPECT_EQ(results.at(0).at("verdict"), "wrong-answer");
  EXPECT_EQ(results.at(1).at("verdict"), "runtime-error");
  for (const auto& each : results) EXPECT_FALSE(each.contains("seconds"));
  EXPECT_THAT(read("page.html"), HasSubstr("<td>&lt;b&gt;.c<td><td class=\"bad\">wrong-answer"));
  const Result gated = bench("right.c --against crash.c --set n=1000");
  ASSERT_EXIT_CODE(gated, 2);
  EXPECT_THAT(gated.err, HasSubstr("nothing was compared"));
}

TEST_F(Bench, RefusesFilesThatAreNotItsOwn) {
  write("other.json", R"({"context": {}, "benchmarks": []})");
  write("damaged.json", R"({"context": {"lockstep": {"version": 1}}})");
  for (const auto& [arguments, message] :
       std::map<std::string, std::string>{{"--save scan.c", "would overwrite scan.c"},
                                          {"--save other.json", "would overwrite other.json"},
                                          {"--save scan.c/saved.json", "cannot be saved in"},
                                          {"--against other.json", "was not written by"},
                                          {"--against damaged.json", "cannot be compared with"},
                                          {"--max-regression lots", "expected a percentage"}}) {
    const Result result = bench("right.c " + arguments);
    ASSERT_EXIT_CODE(result, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lockstep::test
