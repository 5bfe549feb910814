// What is left when a run ends badly.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Containment : public Sandbox {
 protected:
  /// Runs the tool on a program that starts a daemon and hangs, and ends it with `ending`. Returns
  /// how many of their processes are then alive, and what is left in the temporary folder.
  std::string survivors(const std::string& flags, const std::string& ending) const {
    write("daemon.c",
          summing_c("if (fork() == 0) setsid();\nFILE* f = fopen(getenv(\"PIDS\"), \"a\");\n"
                    "fprintf(f, \"%d\\n\", getpid()); fclose(f); for (;;);"));
    return sh("mkdir tmp; set -m; TMPDIR=$PWD/tmp PIDS=$PWD/pids lockstep stress --no-sanitize -j1 "
              "daemon.c " +
              flags + R"sh( > log 2>&1 &
      until [ "$(cat pids 2> /dev/null | wc -l)" -ge 2 ]; do sleep 0.02; done
      )sh" + ending +
              R"sh(; wait $!
      alive() { for pid in $(cat pids); do [ -e /proc/$pid ] && echo $pid; done; ls tmp; }
      for _ in $(seq 250); do [ -z "$(alive)" ] || sleep 0.02; done
      alive | wc -l)sh")
        .out;
  }
};

TEST_F(Containment, NothingOutlivesATimeout) {
  EXPECT_EQ(survivors("--time-limit 0.1 --shrink-time 0", "true"), "0\n");
}
TEST_F(Containment, NothingOutlivesCtrlC) {
  EXPECT_EQ(survivors("--time-limit 100", "kill -INT $!"), "0\n");
}
TEST_F(Containment, NothingOutlivesAKilledTool) {
  EXPECT_EQ(survivors("--time-limit 100", "kill -KILL $!"), "0\n");
}

class Shrinking : public Sandbox {
 protected:
  /// Sends the signal once the shrinker has had a gain, and is waiting on a hang.
  Result stopped_by(const std::string& signal) const {
    write("stalls.c", summing_c("if (n > 1 && n < 20) { fclose(fopen(getenv(\"MARK\"), \"w\")); "
                                "sleep(1000); }\nsum += n >= 20;"));
    write("big.in", "50\n" + fmt::format("{}\n", fmt::join(std::vector(50, 1), " ")));
    return sh(
        "set -m; MARK=$PWD/mark lockstep shrink --json --no-sanitize stalls.c --input big.in &\n"
        "until [ -e mark ]; do sleep 0.01; done; kill -" +
        signal + " $!; wait $!");
  }
};

TEST_F(Shrinking, CtrlCKeepsTheBestCounterexampleSoFar) {
  const Result result = stopped_by("INT");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_LT(result.finding().at("sizes").at("n"), 50);
  EXPECT_EQ(sh("lockstep replay --no-sanitize stalls.c --input lockstep-out/findings").code, 1);
}

TEST_F(Shrinking, AKillLeavesTheFirstCounterexample) {
  stopped_by("KILL");
  EXPECT_EQ(sh("lockstep replay --no-sanitize stalls.c --input lockstep-out/findings").code, 1);
}

using Faults = Sandbox;

TEST_F(Faults, AnOutputFolderThatCannotBeWrittenIsRefusedBeforeTheSearch) {
  write("file", "");
  const Result result = sh("lockstep stress right.c -o file/out");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("results cannot be saved in file/out"));
}

TEST_F(Faults, AFindingThatCannotBeSavedIsStillShown) {
  write("lockstep-out/findings", "in the way");
  const Result result = sh("lockstep stress 'echo 7'");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot create the folder"));
  EXPECT_THAT(result.out, HasSubstr("expected `0`, got `7`"));
}

TEST_F(Faults, ACorpusThatCannotGrowEndsTheCampaignAndKeepsItsEntries) {
  const std::string campaign = "lockstep fuzz --cases 200 --no-sanitize right.c";
  ASSERT_EXIT_CODE(sh(campaign), 0);
  const auto entries = files_under(path("lockstep-out/corpus"));
  const Result result = sh("ulimit -f 3; " + campaign);
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot grow"));
  EXPECT_THAT(entries, Not(::testing::IsEmpty()));
  EXPECT_EQ(files_under(path("lockstep-out/corpus")), entries);
}

TEST_F(Faults, AReportReplacesOnlyAnEarlierReport) {
  write("other.c", "my work");
  for (const std::string flag : {"--html", "--junit"}) {
    const std::string run = "lockstep stress --cases 5 --no-sanitize " + flag;
    EXPECT_THAT(sh(run + " other.c right.c").err, HasSubstr("would overwrite other.c"));
    ASSERT_EXIT_CODE(sh(run + " report right.c"), 0);
  }
  EXPECT_EQ(read("other.c"), "my work");
}

TEST_F(Faults, TheCacheDeletesOnlyItsOwnOldEntries) {
  write("cache/builds/release/notes.txt", "mine");
  write("cache/builds/0123456789abcdef/notes.txt", "mine");
  write("cache/builds/fedcba9876543210/.seal", "ours");
  ASSERT_EXIT_CODE(sh("touch -d '60 days ago' cache/builds/*; LOCKSTEP_CACHE=cache lockstep stress "
                      "--cases 1 --no-sanitize right.c"),
                   0);
  EXPECT_EQ(
      read("cache/builds/release/notes.txt") + read("cache/builds/0123456789abcdef/notes.txt"),
      "minemine");
  EXPECT_FALSE(fs::exists(path("cache/builds/fedcba9876543210")));
}

TEST_F(Faults, AFullDeviceForTheResultIsAnError) {
  const Result result = sh("lockstep gen > /dev/full");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("No space left"));
}

TEST_F(Faults, RunsCanShareAColdCacheAndAnOutputFolder) {
  write("wrong.c", summing_c("sum += n == 2;"));
  const Result result = sh(R"sh(
    for i in 1 2 3 4; do (LOCKSTEP_CACHE=cache lockstep stress --no-sanitize wrong.c > /dev/null; echo $?) & done; wait
    cat lockstep-out/findings/*/*.in | grep -c '^0 0$')sh");
  EXPECT_EQ(result.out, "1\n1\n1\n1\n1\n") << result.err;
}

}  // namespace
}  // namespace lockstep::test
