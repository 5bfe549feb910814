// Whichever side of a dialogue fails first is blamed.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

/// The program finds a number up to 50 by asking `? x`, which gets 1 if the number is larger. Each
/// side misbehaves as an environment variable says, so that one build serves all tests.
class Interactive : public Sandbox {
 protected:
  Interactive() {
    write("problem.toml", "version = 1\ninteractor = 'judge.c'\nno-sanitize = true\n");
    write("input.fmt", "x:[1, 50]\n");
    const std::string faults = R"(
      #include <poll.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>
      int is(const char* fault) { return getenv(SIDE) && !strcmp(getenv(SIDE), fault); }
      void misbehave(void) {
        if (is("spin")) for (;;);
        if (is("sleep")) sleep(1000);
        if (is("crash")) abort();
        if (is("quit")) exit(0);
        if (is("flood")) for (;;) puts("1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1");
        if (is("daemon") && fork() == 0) execlp("sleep", getenv("MARK"), "1000", NULL);
      }
      void say(const char* format, int x) {
        printf(format, x);
        if (!is("newline")) putchar('\n');
        if (!is("flush")) fflush(stdout);
      })";
    write("judge.c", "#define SIDE \"JUDGE\"" + faults + R"(
      int main(int argc, char** argv) {
        int x, guess, left = 7;
        char kind;
        fscanf(fopen(argv[1], "r"), "%d", &x);
        if (is("absent")) return 0;
        for (;;) {
          if (is("polling")) poll(&(struct pollfd){0, POLLIN}, 1, -1);
          if (scanf(" %c %d", &kind, &guess) != 2) return is("fragile") ? abort(), 0 : 2 * !is("trusting");
          if (kind == '!') break;
          if (--left < 0 && !is("patient")) {
            say("%d", -1);
            if (is("lingering") || is("dying")) usleep(30000);
            if (is("dying")) abort();
            return fputs("too many", stderr), 1;
          }
          if (left == 5) misbehave();
          say("%d", x > guess);
        }
        if (is("thorough") && scanf(" %c", &kind) == 1) return 2;
        if (is("kattis")) return guess == x ? 42 : 43;
        if (is("recording")) return fprintf(fopen(argv[2], "w"), "%d\n", guess - x), 0;
        return guess != x && !is("lax");
      })");
    write("mine.c", "#define SIDE \"MINE\"" + faults + R"(
      int main(void) {
        int low = 1, high = 50, larger, turn = 0;
        while (low < high) {
          int middle = is("stuck") ? 0 : (low + high) / 2;
          if (++turn == 3) misbehave();
          say("? %d", middle);
          if (scanf("%d", &larger) != 1 || larger < 0) abort();
          if (larger) low = middle + 1; else high = middle;
        }
        fprintf(stderr, "low is %d\n", low);
        say("! %d", low + (is("wrong") && low > 20));
        if (is("late")) for (;;);
        if (is("polite")) puts("bye");
      })");
  }

  Result run(const std::string& faults, const std::string& flags = "") const {
    return sh(faults + " lockstep stress mine.c --json --seed 1 --cases 60 -j1 --time-limit 0.1 " +
              "--output-limit 1 " + flags);
  }

  /// The verdict and its detail, or the error.
  std::string outcome(const std::string& faults) const {
    const Result result = run(faults, "--shrink-time 0 --cases 3 --set x=30..50");
    if (result.code == 2) return result.json().at("error");
    if (result.code == 0) return "ok";
    return fmt::format("{}: {}", result.finding().at("verdict").get<std::string>(),
                       result.finding().at("detail").get<std::string>());
  }
};

TEST_F(Interactive, AFindingHasTheShrunkSecretTheDialogueAndTheDebugOutput) {
  const Result result = run("MINE=wrong");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_EQ(counterexample(result), "21\n");
  EXPECT_EQ(result.finding().at("dialogue").front(), "program     ? 25");
  EXPECT_EQ(result.finding().at("dialogue").at(1), "interactor  0");
  EXPECT_EQ(result.finding().at("dialogue").back(), "program     ! 22");
  EXPECT_EQ(result.finding().at("stderr"), "low is 21");
}

TEST_F(Interactive, TheProgramIsBlamedForFailingFirst) {
  using ::testing::StartsWith;
  EXPECT_THAT(outcome("MINE=spin"), StartsWith("time-limit: ran out"));
  EXPECT_THAT(outcome("MINE=sleep"), StartsWith("time-limit: slept"));
  EXPECT_THAT(outcome("MINE=crash JUDGE=fragile"), StartsWith("runtime-error"));
  EXPECT_THAT(outcome("MINE=crash JUDGE=polling"), StartsWith("runtime-error"));
  EXPECT_THAT(outcome("MINE=quit"), StartsWith("wrong-answer: it exited while"));
  EXPECT_THAT(outcome("MINE=quit JUDGE=fragile"), StartsWith("wrong-answer: it exited while"));
  EXPECT_THAT(outcome("MINE=flood JUDGE=patient"),
              ::testing::ContainsRegex("^(output|time)-limit"));
  EXPECT_THAT(outcome("MINE=stuck"), StartsWith("wrong-answer: the interactor says: too many"));
  EXPECT_THAT(outcome("MINE=stuck JUDGE=patient"),
              ::testing::ContainsRegex("^(output|time)-limit"));
  EXPECT_THAT(outcome("MINE=late"), HasSubstr("after the interactor had accepted"));
  EXPECT_THAT(outcome("MINE=flush"), StartsWith("time-limit: a missing flush"));
  EXPECT_THAT(outcome("MINE=newline"), HasSubstr("print a newline"));
}

TEST_F(Interactive, TheInteractorIsBlamedForFailingFirst) {
  for (const auto& [fault, words] :
       std::map<std::string, std::string>{{"spin", "ran out of time"},
                                          {"sleep", "slept"},
                                          {"crash", "was killed by SIGABRT"},
                                          {"flood", "printed too much"},
                                          {"flush", "waits for the program without having flushed"},
                                          {"newline", "left its line unfinished"},
                                          {"quit", "accepted while the program"},
                                          {"absent", "accepted while the program"},
                                          {"lax", "accepts a dialogue even"}})
    EXPECT_THAT(outcome("JUDGE=" + fault), HasSubstr("the interactor judge.c " + words)) << fault;
}

TEST_F(Interactive, AProgramThatDiesOfTheInteractorsLastWordHasNotFailedFirst) {
  EXPECT_EQ(outcome("MINE=stuck JUDGE=lingering"), "wrong-answer: the interactor says: too many");
  EXPECT_THAT(outcome("MINE=stuck JUDGE=dying"), HasSubstr("judge.c was killed by SIGABRT"));
}

TEST_F(Interactive, TheEndOfADialogueIsJudgedOnEvidence) {
  EXPECT_EQ(outcome("MINE=polite"), "ok");
  EXPECT_THAT(outcome("MINE=quit JUDGE=trusting"), HasSubstr("leaves without a word"));
}

TEST_F(Interactive, NoProcessOfEitherSideIsLeft) {
  EXPECT_EQ(outcome("MARK=$PWD/daemon MINE=daemon JUDGE=daemon"), "ok");
  EXPECT_EQ(sh("cat /proc/[0-9]*/cmdline 2> /dev/null | grep -azcxF -f <(echo $PWD/daemon)").out,
            "0\n");
}

TEST_F(Interactive, EachConventionGivesBothVerdicts) {
  write("zero.c",
        "#include <stdio.h>\nint main(int n, char** v) { fscanf(fopen(v[2], \"r\"), \"%d\", &n); "
        "return n != 0; }");
  for (const auto& [judge, flags] :
       std::map<std::string, std::string>{{"JUDGE=thorough", ""},
                                          {"JUDGE=kattis", "--conventions kattis"},
                                          {"JUDGE=recording", "--checker zero.c"}}) {
    const Result right = run(judge, flags);
    ASSERT_EXIT_CODE(right, 0);
    EXPECT_EQ(right.program().at("unchecked"), 0);
    EXPECT_EQ(counterexample(run(judge + " MINE=wrong", flags)), "21\n") << judge;
  }
}

TEST_F(Interactive, APythonProgramTalksThroughItsForkServer) {
  write("mine.py",
        "l, h = 1, 50\nwhile l < h:\n    m = (l + h) // 2\n    print('?', m, flush=True)\n"
        "    l, h = (m + 1, h) if input() == '1' else (l, m)\nprint('!', l + (l == 33))\n");
  EXPECT_EQ(counterexample(stress("mine.py")), "33\n");
}

TEST_F(Interactive, TheExampleMakesASoundPackage) {
  const Result result = sh(R"(cp -r "$SRC/examples/hidden-order" order && cd order
    flags='--set n=1..6 --no-sanitize --mutants 0 --search-time 1 --flags=-O0'
    lockstep suite --to kattis -o package $flags && lockstep verify -p package --mutants 0 --no-sanitize)");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_THAT(result.out, HasSubstr("it rejects a damaged dialogue"));
  EXPECT_THAT(result.out, HasSubstr("wrong-answer on"));
}

}  // namespace
}  // namespace lockstep::test
