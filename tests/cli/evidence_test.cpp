// `ok` needs evidence.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Evidence : public Sandbox {
 protected:
  Evidence() {
    write("1.in", "2\n3 4\n");
    write("wrong.c", summing_c("sum += n == 2;"));
  }

  /// The error of a run that must end with no verdict.
  std::string doubt(const std::string& arguments) const {
    const Result result = stress("--no-sanitize " + arguments);
    EXPECT_EQ(result.code, 2) << result.out;
    return result.err;
  }
  int replay(const std::string& arguments) const {
    return sh("lockstep replay --no-sanitize --input 1.in " + arguments).code;
  }
};

TEST_F(Evidence, NoProgramIsItsOwnJudgeUnderAnyName) {
  fs::create_symlink("brute.c", path("link.c"));
  for (const std::string name : {"brute.c", "./brute.c", "link.c"})
    EXPECT_THAT(doubt(name), HasSubstr("no program is its own judge"));
  const auto programs = stress("--no-sanitize brute.c wrong.c").json().at("programs");
  EXPECT_EQ(programs.at(0).at("verdict"), "no-verdict");
  EXPECT_EQ(programs.at(1).at("verdict"), "wrong-answer");
}

TEST_F(Evidence, OutputsThatAreAlwaysEmptyProveNothing) {
  write("silent.c", summing_c("return 0;"));
  EXPECT_THAT(doubt("--ref silent.c true"), HasSubstr("never printed anything"));
  write("1.ans", "");
  EXPECT_EQ(replay("--ref silent.c true"), 0);
}

TEST_F(Evidence, AReferenceThatAnswersNothingInTimeProvesNothing) {
  const Result result = sh("lockstep stress --search-time 0.1 --ref 'sleep 100' right.c -j1");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("was too slow"));
}

TEST_F(Evidence, ACheckerAloneMustBeAbleToSayNo) {
  fs::remove(path("problem.toml"));
  write("compares.sh", "#!/bin/sh\ncmp -s \"$2\" \"$3\"\n");
  write("sums.sh", "#!/bin/sh\n[ $(($(tail -n 1 \"$1\" | tr ' ' +))) = \"$(cat \"$2\")\" ]\n");
  ASSERT_EXIT_CODE(sh("chmod +x *.sh"), 0);
  EXPECT_THAT(doubt("--input-format input.fmt --checker compares.sh wrong.c"),
              HasSubstr("accepts even a damaged output"));
  EXPECT_EQ(replay("--checker sums.sh right.c"), 0);
  EXPECT_EQ(replay("--checker sums.sh wrong.c"), 1);
  EXPECT_EQ(replay("--checker sums.sh --ref yes wrong.c"), 1) << "the reference gives no answer";
}

TEST_F(Evidence, AHelperThatOnlyPrintsItsVerdictIsNotBelieved) {
  EXPECT_THAT(doubt("--checker 'echo WA' wrong.c"), HasSubstr("must say no by its exit code"));
  EXPECT_THAT(doubt("--validator 'echo INVALID' right.c"),
              HasSubstr("must say no by its exit code"));
}

TEST_F(Evidence, AReferenceThatNeverReadsTheCaseProvesNothing) {
  EXPECT_THAT(doubt("--ref 'echo 3' 'expr 1 + 2'"), HasSubstr("never read its standard input"));
}

TEST_F(Evidence, AReferenceThatNeverReadsOrCrashesInAPipelineBlamesNobody) {
  EXPECT_THAT(doubt("--ref 'echo 3' right.c"), HasSubstr("never read its standard input"));
  write("aborts.c", summing_c("if (n > 1) abort();"));
  ASSERT_EXIT_CODE(sh("gcc aborts.c -o aborts"), 0);
  EXPECT_THAT(doubt("--ref './aborts | cat' right.c"), HasSubstr("news of a crash"));
}

TEST_F(Evidence, ACheckerThatTakesTheOutputForTheAnswerChecksNothing) {
  write("swapped.sh",
        "#!/bin/sh\n[ -s \"$2\" ] && [ $(($(tail -n 1 \"$1\" | tr ' ' +))) = $(cat \"$3\") ]\n");
  ASSERT_EXIT_CODE(sh("chmod +x *.sh"), 0);
  EXPECT_THAT(doubt("--checker swapped.sh wrong.c"), HasSubstr("accepts even a damaged output"));
}

TEST_F(Evidence, AGeneratorThatNobodyCanReadProvesNothing) {
  fs::remove(path("problem.toml"));
  const Result result =
      stress("--no-sanitize --gen 'printf \"1\\n[%s]\\n\"' --ref brute.c wrong.c");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("gave one answer to all"));
}

TEST_F(Evidence, ASuiteNeedsJudgesThatCouldTellAWrongAnswer) {
  write("at_most.sh", "#!/bin/sh\n[ $(cat \"$2\") -le $(cat \"$3\") ]\n");
  write("low.c", summing_c("--sum;"));
  ASSERT_EXIT_CODE(sh("chmod +x *.sh"), 0);
  for (const auto& [flags, cause] :
       {std::pair{"--trusted low.c --checker at_most.sh", "disagrees with"},
        {"--trusted low.c --checker 'echo WA'", "accepts even a damaged output"},
        {"--ref 'echo 6'", "never read its standard input"}}) {
    EXPECT_THAT(sh(std::string("lockstep suite --no-sanitize -o out ") + flags).err,
                HasSubstr(cause));
    EXPECT_FALSE(fs::exists(path("out/.manifest.json")));
  }
}

TEST_F(Evidence, AValidatorThatLetsOnlyTinyInputsThroughStarvesTheSearch) {
  write("tiny.c", summing_c("return n > 2;"));
  EXPECT_THAT(doubt("--validator tiny.c right.c"), HasSubstr("beyond the tiniest"));
}

TEST_F(Evidence, ACaseThatHasStartedGetsItsVerdict) {
  write("input.fmt", "n:[6000, 6000]\na:list(n, [0, 100])\n");
  const Result result =
      sh("lockstep stress --json --search-time 0.05 --time-limit 1 --shrink-time 0 'sleep 100'");
  EXPECT_EQ(result.program().at("verdict"), "time-limit");
}

TEST_F(Evidence, AGivenAnswerIsUsedThoughThereIsAReference) {
  write("1.ans", "8\n");
  const Result result = sh("lockstep replay --no-sanitize right.c --input 1.in");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("the reference brute.c disagrees with 1.ans"));
}

TEST_F(Evidence, ASavedAnswerServesUntilAMendedReferenceGivesAnother) {
  const std::string run =
      "lockstep stress --seed 1 --cases 30 --no-sanitize --input-format input.fmt ";
  ASSERT_EXIT_CODE(sh("rm problem.toml; cp wrong.c mended.c;" + run + "--ref mended.c right.c"), 1);
  EXPECT_EQ(sh(run + "right.c").code, 1);
  EXPECT_EQ(sh("touch -d '1 hour ago' lockstep-out/findings/*/*; cp right.c mended.c;" + run +
               "--ref mended.c right.c")
                .code,
            0);
}

TEST_F(Evidence, ASavedAnswerIsNotHeldAgainstAnotherProblem) {
  write("other/input.fmt", read("input.fmt"));
  const std::string run = "lockstep stress --seed 1 --cases 150 --no-sanitize ";
  ASSERT_EXIT_CODE(sh("rm problem.toml;" + run + "--input-format input.fmt --ref brute.c wrong.c"),
                   1);
  ASSERT_EXIT_CODE(sh(run + "--input-format other/input.fmt --ref cat 'head -n 2'"), 0);
}

TEST_F(Evidence, EverySavedFindingIsTriedHoweverShortTheSearch) {
  write("lockstep-out/findings/input/a.in", "1\n1\n");
  write("lockstep-out/findings/input/b.in", "3\n91 5 17\n");
  write("rare.c", summing_c("usleep(30000); sum += n == 3 && a[0] == 91 && a[2] == 17;"));
  EXPECT_EQ(sh("rm problem.toml; lockstep stress --input-format input.fmt --ref brute.c rare.c -j1 "
               "--no-sanitize --search-time 1ms --shrink-time 0")
                .code,
            1);
}

TEST_F(Evidence, InputsArePairedWithTheirAnswersAsJudgesNameThem) {
  fs::remove(path("problem.toml"));
  for (const auto& [input, answer] : {std::pair{"a/in1.txt", "a/out1.txt"},
                                      {"b/01", "b/01.a"},
                                      {"c/input/input00.txt", "c/output/output00.txt"},
                                      {"d/1.IN", "d/1.OUT"},
                                      {"e/I.1", "e/O.1"},
                                      {"f/sum.in.1", "f/sum.out.1"}}) {
    write(input, "2\n3 4\n");
    write(answer, "7\r\n");
    const std::string run = fmt::format("lockstep replay --no-sanitize --input {} ", input[0]);
    EXPECT_EQ(std::pair(sh(run + "right.c").code, sh(run + "wrong.c").code), std::pair(0, 1))
        << input;
  }
  write("a/notes.txt", "mine");
  EXPECT_THAT(sh("lockstep replay right.c --input a").err,
              HasSubstr("whether a/notes.txt is an input"));
}

TEST_F(Evidence, AFolderThatCannotBeReadIsAnError) {
  write("tests/more/2.in", "1\n1\n");
  const Result result = sh(R"sh(cp 1.in tests; chmod 0 tests/more
    [ "$(id -u)" = 0 ] && as_user='setpriv --bounding-set=-dac_override,-dac_read_search'
    $as_user lockstep replay --no-sanitize right.c --input tests; chmod 700 tests/more)sh");
  EXPECT_THAT(result.err, HasSubstr("cannot read the folder tests/more"));
}

TEST_F(Evidence, PythonRunsUnderSeveralHashSeeds) {
  write("seeds.py",
        "import os\nopen(os.environ['LOG'], 'a').write(f'{hash(\"a\")}\\n')\ninput()\n"
        "print(sum(map(int, input().split())))\n");
  const Result result =
      sh("env -u PYTHONHASHSEED LOG=$PWD/log lockstep stress --cases 400 -j1 seeds.py > /dev/null "
         "&& sort -u log | wc -l");
  EXPECT_GT(std::stoi(result.out), 1);
}

TEST_F(Evidence, AGeneratorThatIsSeededByAnAddressVaries) {
  write("gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf(\"1\\n%d\\n\", "
        "(int)(((size_t)malloc(1) >> 12) % 97)); }\n");
  ASSERT_EXIT_CODE(stress("--no-sanitize --gen gen.c right.c"), 0);
}

TEST_F(Evidence, AnInterruptedRunLeavesNoPassingReport) {
  write("marks.c", summing_c("fclose(fopen(getenv(\"MARK\"), \"w\"));"));
  for (const auto& [signal, code] : {std::pair{"INT", 130}, {"TERM", 130}, {"KILL", 137}}) {
    ASSERT_EXIT_CODE(sh("lockstep stress --cases 5 --no-sanitize --junit report.xml right.c"), 0);
    const Result result = sh(fmt::format(R"sh(set -m; rm -f mark
      MARK=$PWD/mark lockstep stress --no-sanitize --junit report.xml marks.c &
      until [ -e mark ]; do sleep 0.01; done; kill -{} $!; wait $!)sh",
                                         signal));
    ASSERT_EXIT_CODE(result, code);
    EXPECT_THAT(result.out, Not(::testing::StartsWith("ok")));
    EXPECT_THAT(read("report.xml"), HasSubstr("<error type=\"unfinished\""));
  }
}

TEST_F(Evidence, ASlowValidatorIsNotAskedAgainOnceTimeIsUp) {
  const Result result =
      sh(R"sh(lockstep stress --no-sanitize -j1 --skip exhaustive --search-time 0.05 right.c \
    --validator 'echo >> calls; sleep 0.1; false' > /dev/null; wc -l < calls)sh");
  EXPECT_EQ(result.out, "1\n");
}

}  // namespace
}  // namespace lockstep::test
