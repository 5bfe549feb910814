// Reports in a real browser, packages, fleets, and the commands that the docs show.
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

using Delivery = Sandbox;

TEST_F(Delivery, WhatAProgramPrintsStaysTextInEveryReport) {
  write("<b>&.c",
        summing_c(R"(printf("<script>document.title='run'</script>]]>\x1b[2J\xff\x01 ");)"));
  const Result run =
      sh("lockstep stress --cases 5 --no-sanitize --html page.html --junit report.xml '<b>&.c' "
         "right.c");
  ASSERT_EXIT_CODE(run, 1);
  EXPECT_THAT(run.out, Not(HasSubstr("\x1b")));
  const Result page =
      sh("chromium --headless --no-sandbox --user-data-dir=profile --host-resolver-rules='MAP * "
         "~NOTFOUND' --dump-dom \"file://$PWD/page.html\"");
  EXPECT_THAT(page.out, HasSubstr("<title>lockstep stress</title>")) << page.err;
  EXPECT_THAT(
      page.out,
      HasSubstr(
          R"(<td>0</td><td>&lt;script&gt;document.title='run'&lt;/script&gt;]]&gt;\x1b[2J\xff\x01 0</td>)"));
  EXPECT_THAT(page.out, Not(::testing::AnyOf(HasSubstr("<script"), HasSubstr("<b>"))));
  write("cases.py",
        "import xml.etree.ElementTree as E\nfor c in E.parse('report.xml').iter('testcase'):\n"
        "    print(c.get('name'), c[0].tag, '<script>' in c[0].text)\n");
  EXPECT_EQ(sh("python3 cases.py").out, "<b>&.c failure True\nright.c system-out False\n");
}

TEST_F(Delivery, ShardsSplitTheCasesWithNoOverlap) {
  write(
      "logs.c",
      summing_c(
          R"(FILE* f = fopen(getenv("LOG"), "a"); for (int i = 0; i < n; ++i) fprintf(f, "%d ", a[i]); fputs("\n", f); fclose(f);)"));
  const Result result = sh(R"sh(run="lockstep stress --seed 3 --cases 300 --no-sanitize logs.c"
    LOG=$PWD/whole $run > /dev/null && HOME=$PWD parallel --will-cite "LOG=\$PWD/part{} $run --shard {}/3" ::: 1 2 3 > /dev/null &&
    cmp <(sort whole) <(sort part?) && cat part? | wc -l && [ "$(wc -l < part2)" -gt 80 ])sh");
  ASSERT_EXIT_CODE(result, 0);
  EXPECT_EQ(result.out, "300\n");
}

TEST_F(Delivery, ThePackageHasItsDependenciesAndItsToolFuzzes) {
  write("magic.c", summing_c("sum += a[0] == 77;"));
  const Result result = sh(
      R"sh(cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B "$PWD" > /dev/null && dpkg -x lockstep_*.deb root || exit
    dpkg -f lockstep_*.deb Depends; root/usr/bin/lockstep --version; grep -c '^.SH SUITE' root/usr/share/man/man1/lockstep.1
    . root/usr/share/bash-completion/completions/lockstep
    COMP_WORDS=(lockstep stress --search) COMP_CWORD=2; _lockstep lockstep --search stress; echo "${COMPREPLY[@]}"
    root/usr/bin/lockstep fuzz --seed 1 --cases 300000 magic.c | head -n 1)sh");
  EXPECT_THAT(
      result.out,
      ::testing::MatchesRegex(
          ".*g\\+\\+.*libfmt.*\nlockstep [0-9.]+\n1\n--search-time\nwrong-answer  magic.c\n"))
      << result.err;
}

TEST_F(Delivery, TheLibraryWorksByFindPackageAndByFetchContent) {
  const std::string start = "cmake_minimum_required(VERSION 3.25)\nproject(user CXX)\n";
  const std::string end =
      "\nadd_executable(user ../user.cpp)\ntarget_link_libraries(user lockstep::solvers)\n";
  write("found/CMakeLists.txt",
        start + "find_package(lockstep 0.1 REQUIRED)" + end +
            "if(NOT COMMAND lockstep_add_test)\nmessage(FATAL_ERROR missing)\nendif()\n");
  write("fetched/CMakeLists.txt",
        start +
            "include(FetchContent)\nFetchContent_Declare(lockstep SOURCE_DIR "
            "$ENV{SRC})\nFetchContent_MakeAvailable(lockstep)" +
            end);
  const Result result =
      sh(R"sh(awk '/^```/ { on = /cpp/ && !seen++; next } on' "$SRC/docs/solvers.md" > user.cpp
    cmake --install "$BUILD" --prefix prefix > /dev/null || exit
    for way in found fetched; do
      cmake -S $way -B $way/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON > /dev/null &&
        ninja -C $way/build > /dev/null && $way/build/user
    done)sh");
  EXPECT_EQ(result.out, "90 40 3\n90 40 3\n") << result.err;
}

class Manual : public Sandbox {
 protected:
  /// Runs the lines that `selection` prints of a page. Returns each lockstep command's exit code.
  std::string exit_codes(const std::string& page, const std::string& selection) const {
    const Result result = sh(R"sh(rm problem.toml; ln -s "$SRC/examples" .
      lockstep() {
        case $1 in stress | worst) set -- "$@" --search-time 1 --set q=1..2000 ;; esac
        command lockstep "$@"; echo -n $? >&3
      }
      eval "$(awk ')sh" + selection +
                             "' \"$SRC/" + page + "\")\" 3>&1 > /dev/null");
    return result.out;
  }
};

TEST_F(Manual, TheReadmesCommandsRun) {
  EXPECT_EQ(exit_codes("README.md", R"(sub(/^\$ /, ""))"), "01");
}

TEST_F(Manual, TheTutorialRuns) {
  EXPECT_EQ(exit_codes("docs/tutorial.md", "/^```/ { on = /sh/; next } on"), "001100");
}

}  // namespace
}  // namespace lockstep::test
