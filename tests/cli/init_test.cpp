#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

/// A contestant's folder, as `oj download` leaves it.
class Init : public Sandbox {
 protected:
  Init() {
    write("task/test/sample-1.in", "2\r\n3 4\r\n");
    write("task/test/sample-1.out", "7\r\n");
    write("task/statement.txt",
          "Time limit: 3 seconds\nMemory limit: 64 MB\nInput\n"
          "The first line has an integer n (1 ≤ n ≤ 50). The second has n integers between 0 and "
          "100. It is guaranteed that the answer is odd.\nOutput\nAn error of 10^-6 is allowed.\n");
  }
};

TEST_F(Init, DraftsAFolderThatFindsABugAtOnce) {
  write("task/mine.c", summing_c("if (n > 40) abort();"));
  const Result init = sh("cd task && lockstep init . --samples test --statement statement.txt");
  ASSERT_EXIT_CODE(init, 0);
  EXPECT_THAT(init.out, HasSubstr("    a:list(n, [0, 100])\n"));
  EXPECT_THAT(init.out, HasSubstr("It is guaranteed that the answer is odd."));
  EXPECT_EQ(read("task/samples/1.ans"), "7\r\n");
  EXPECT_THAT(read("task/problem.toml"),
              HasSubstr("time-limit = \"3s\"\nmemory-limit = \"64MiB\"\ntolerance = 1e-06\n"));
  EXPECT_FALSE(fs::exists(path("task/brute.cpp")));
  EXPECT_THAT(counterexample(stress("-p ./task --no-sanitize task/mine.c")),
              testing::StartsWith("41\n"));
}

TEST_F(Init, OverwritesNothing) {
  write("task/samples/1.ans", "mine");
  ASSERT_EXIT_CODE(sh("lockstep init task --samples task/test/*"), 0);
  EXPECT_EQ(read("task/samples/1.ans"), "mine");
  EXPECT_EQ(read("task/samples/2.ans"), "7\r\n");
  EXPECT_FALSE(fs::exists(path("task/samples/3.in")));

  write("task/input.fmt", "edited");
  const Result again = sh("lockstep init task --samples task/test");
  ASSERT_EXIT_CODE(again, 2);
  EXPECT_THAT(again.err, HasSubstr("input.fmt exists already"));
  EXPECT_EQ(read("task/input.fmt"), "edited");
  EXPECT_FALSE(fs::exists(path("task/samples/3.in")));
}

TEST_F(Init, NamesWhatIsWrongAndWritesNothing) {
  write("blank.in", "\n");
  write("task.pdf", "%PDF-1.5\n");
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"--statement task/statement.txt", "needs --samples"},
           {"--samples missing.in", "missing.in"},
           {"--samples blank.in", "blank.in is empty"},
           {"--samples task/test --statement task.pdf", "is a PDF"}}) {
    const Result result = sh("lockstep init new " + arguments);
    ASSERT_EXIT_CODE(result, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_FALSE(fs::exists(path("new")));
  }
}

}  // namespace
}  // namespace lockstep::test
