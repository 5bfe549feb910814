// The searches that feedback guides, and a slice of the bank. All are bounded by cases.
#include "bench/bank.hpp"
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Search : public Sandbox {
 protected:
  /// The arguments that name a bug of the bank and its problem.
  std::string arguments_for(const std::string& name) const {
    const auto bugs = bench::load_bank();
    const auto bug = std::ranges::find(bugs, name, &bench::Bug::name);
    if (bug == bugs.end()) fail("the bank has no {}", name);
    return shell_line({"-p", bug->problem, bug->write(path("."))}) +
           (bug->kind == "undefined" ? "" : " --no-sanitize");
  }
};

TEST_F(Search, FuzzFollowsAComparisonToItsConstant) {
  write("input.fmt", "n:[1, 50]\na:list(n, [0, 1e7])\n");
  write("magic.c", summing_c("sum += n > 1 && a[1] == 7340033;"));
  EXPECT_EQ(stress("magic.c").code, 0);
  EXPECT_EQ(counterexample(sh("lockstep fuzz --json --seed 1 --cases 50000 magic.c")),
            "2\n0 7340033\n");
}

TEST_F(Search, FuzzKeepsItsCorpusThroughAKillAndListsUnreachedLines) {
  write("dead.c", summing_c("if (n > 50)\n    sum = -1;"));
  const Result result = sh(R"sh(lockstep fuzz dead.c --search-time 1h &
    until [ -n "$(ls lockstep-out/corpus/*/dead 2> /dev/null)" ]; do sleep 0.05; done; kill -KILL $!; wait
    lockstep fuzz dead.c --cases 500 --json)sh");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_FALSE(files_under(path(result.program().at("corpus").get<std::string>())).empty());
  ASSERT_EQ(result.program().at("unreached").size(), 1);
  EXPECT_EQ(result.program().at("unreached").at(0).at("text"), "sum = -1;");
}

TEST_F(Search, WorstFindsTheQuadraticPatternAndItsRecipeReplays) {
  write("input.fmt", "n:[1, 4000]\na:list(n, [0, 1e9])\n");
  write("scan.c",
        "#include <stdio.h>\nint a[4000];\nint main(void) {\n  int n; long total = 0; "
        "scanf(\"%d\", &n);\n"
        "  for (int i = 0; i < n; ++i) { scanf(\"%d\", a + i);\n"
        "    for (int j = i - 1; j >= 0 && a[j] < a[i]; --j) ++total;\n  }\n  printf(\"%ld\", "
        "total);\n}\n");
  const Result result =
      sh("lockstep worst --json --seed 1 --cases 100 --ref scan.c --html page.html scan.c");
  ASSERT_EXIT_CODE(result, 0);
  const auto worst = result.program().at("worst");
  EXPECT_GT(worst.at("exponent"), 1.8);
  EXPECT_EQ(worst.at("hottest").at("line"), 6);
  EXPECT_EQ(sh("lockstep gen --seed 1 --strategy " + worst.at("recipe").dump()).out,
            read(result.json().at("worst_input").get<std::string>()));
  EXPECT_THAT(read("page.html"), HasSubstr("<polyline"));
}

TEST_F(Search, ADefaultRunHasBothGuidedStages) {
  const auto stages =
      sh("lockstep stress --json --search-time 4 --no-sanitize right.c").program().at("stages");
  EXPECT_TRUE(stages.contains("worst") && stages.contains("guided")) << stages;
}

class Bank : public Search, public ::testing::WithParamInterface<std::pair<const char*, int>> {};

TEST_P(Bank, ABugIsFoundAndShrunkToItsBestSize) {
  const auto [name, best] = GetParam();
  const Result result =
      sh("lockstep stress --json --seed 1 --cases 20000 --skip full --skip large " +
         arguments_for(name));
  ASSERT_EXIT_CODE(result, 1);
  int size = 0;
  for (const auto sizes = result.finding().at("sizes"); const int each : sizes) size += each;
  EXPECT_LE(size, best);
}

INSTANTIATE_TEST_SUITE_P(Slice, Bank,
                         ::testing::Values(std::pair{"cached-position-survives-rotation", 5},
                                           std::pair{"whole-reversal-shortcut-sets-flag", 4},
                                           std::pair{"subtree-sum-in-int", 65537},
                                           std::pair{"remembered-top-goes-stale", 6},
                                           std::pair{"slot-table-one-short", 300001},
                                           std::pair{"last-possible-pass-skipped", 4},
                                           std::pair{"zero-means-no-update", 4},
                                           std::pair{"sort-comparator-not-strict", 18}));

}  // namespace
}  // namespace lockstep::test
