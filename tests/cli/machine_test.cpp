// Machines, and programs of several files, as a library's author meets them.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

using Projects = Sandbox;

/// $FAULT chooses what goes wrong, so that one pair of builds serves for all.
constexpr std::string_view faulty_machine = R"(#include <lockstep/machine.hpp>
const std::string fault = getenv("FAULT");
int main(int argc, char** argv) {
  lockstep::Machine<std::vector<int>> machine;
  machine.op("push", [](auto& s, auto& draw) { s.push_back(draw.integer(0, 1000)); });
  machine.op("read", [](auto& s, auto& draw) {
    const int x = draw.pick(s);
    for (int i = 0; fault == "leak" && i < 9; ++i) int* volatile lost = new int;
    if (fault == "overflow") s.push_back(x + (2147483647 - 6));
    if (fault != "silent") lockstep::same(fault == "wrong" ? x % 7 : x, x);
  });
  return machine.main(argc, argv);
})";

TEST_F(Projects, AMachineNeedsNoFlagAndGetsEveryKindOfVerdict) {
  write("m.cpp", faulty_machine);
  const auto run = [&](const std::string& fault, const std::string& command) {
    return sh(fmt::format("rm -f problem.toml; FAULT={} lockstep {} m.cpp --flags=-O0 --json",
                          fault, command));
  };
  const std::string search = "stress --seed 1 --cases 80";
  const Result wrong = run("wrong", search + " --html page.html --junit report.xml");
  ASSERT_EXIT_CODE(wrong, 1);
  EXPECT_EQ(counterexample(wrong), "push 7\nread 7\n");
  EXPECT_EQ(wrong.finding()["detail"], "expected `7`, got `0`");
  EXPECT_EQ(wrong.finding()["source"]["line"], 10);
  EXPECT_THAT(read("page.html"), HasSubstr("machine.regression("));
  EXPECT_THAT(read("report.xml"), HasSubstr("<failure"));
  EXPECT_EQ(run("wrong", search).program()["stages"], nlohmann::json({{"saved", 1}}));

  write("long.in", "push 3\npush 900\nread 3\nread 900\n");
  write("alien.in", "pop\n");
  EXPECT_EQ(run("wrong", "replay --input long.in").finding()["sizes"]["operations"], 4);
  EXPECT_EQ(counterexample(run("wrong", "shrink --input long.in")), "push 7\nread 7\n");
  EXPECT_EQ(run("none", "replay --input long.in").code, 0);
  EXPECT_THAT(run("none", "replay --input alien.in").out, HasSubstr("no operation `pop`"));

  for (const auto& [fault, line] : {std::pair{"leak", 8}, {"overflow", 9}}) {
    const Result found = run(fault, "replay --input long.in");
    ASSERT_EXIT_CODE(found, 1);
    EXPECT_EQ(found.finding()["verdict"], "sanitizer");
    EXPECT_EQ(found.finding()["source"]["line"], line);
  }
  EXPECT_EQ(run("leak", search + " --no-leaks").code, 0);
  EXPECT_THAT(run("silent", search).out, HasSubstr("nothing was compared"));
}

TEST_F(Projects, AProgramMayBeSeveralSourcesAndTheCacheFollowsEach) {
  write("main.c", "int skew(int);\n" + summing_c("sum += skew(n);"));
  write("lib/skew.c", "#include \"skew.h\"\nint skew(int n) { return amount(n); }\n");
  write("lib/skew.h", "static int amount(int n) {\n  if (n > 50)\n    return 5;\n  return 0;\n}\n");
  const Result right = stress("--no-sanitize --unreached 'main.c lib/skew.c'");
  ASSERT_EXIT_CODE(right, 0);
  EXPECT_THAT(right.program()["unreached"].dump(),
              HasSubstr(R"("file":"lib/skew.h","line":3,"text":"return 5;")"));
  write("lib/skew.h", "static int amount(int n) { return n > 1; }\n");
  EXPECT_EQ(stress("--no-sanitize 'main.c lib/skew.c'").code, 1);
  ASSERT_EXIT_CODE(sh("echo 'int skew(int n) { return 0; }' > s.c && gcc -c s.c && ar rc s.a s.o"),
                   0);
  EXPECT_EQ(stress("--no-sanitize 'main.c s.a'").code, 0);
  EXPECT_THAT(stress("'main.c gone.c'").out, HasSubstr("there is no file gone.c"));
}

TEST_F(Projects, ALeakCountsOnlyIfAskedFor) {
  write("leaky.c", summing_c("for (int i = 0; i < 9; ++i) { char* volatile p = malloc(9); }"));
  write("one.in", "1\n5\n");
  EXPECT_EQ(sh("lockstep replay leaky.c --input one.in").code, 0);
  write("problem.toml", "version = 1\nref = 'brute.c'\nleaks = true\n");
  const Result result = sh("lockstep replay leaky.c --input one.in");
  ASSERT_EXIT_CODE(result, 1);
  EXPECT_THAT(result.out, HasSubstr("memory leak"));
}

TEST_F(Projects, AProjectWithOnlyAGitUrlRunsAMachineUnderCTest) {
  write("user/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(user CXX)
enable_testing()
include(FetchContent)
FetchContent_Declare(lockstep GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(lockstep)
add_library(treap INTERFACE)
target_include_directories(treap INTERFACE $ENV{SRC}/examples/treap-machine)
target_compile_definitions(treap INTERFACE FORGET_PUSH)
lockstep_add_test(NAME treap_test SOURCES $ENV{SRC}/examples/treap-machine/machine.cpp
                  LIBRARIES treap STRESS_ARGS --no-sanitize --flags=-O0 --shrink-time 0))");
  const Result result =
      sh(R"sh(set -e; mkdir origin; cp -r "$SRC"/{CMakeLists.txt,cmake,solvers} origin
    git -C origin init -qb main; git -C origin add .
    git -C origin -c user.name=a -c user.email=a@example.org commit -qm Start
    for tool in OFF "$BUILD/bin/lockstep"; do
      cmake -S user -B build -G Ninja -DURL="file://$PWD/origin" -DLOCKSTEP_EXECUTABLE="$tool" >&2
      ninja -C build >&2
      ctest --test-dir build --output-on-failure | grep -oE '^wrong-answer( |$)'
    done)sh");
  // Only the tool names the program after the verdict.
  EXPECT_EQ(result.out, "wrong-answer\nwrong-answer \n") << result.err;
}

}  // namespace
}  // namespace lockstep::test
