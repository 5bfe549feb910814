// Writes and reads packages in process. Only the programs in them are built.
#include <yaml-cpp/yaml.h>

#include "cli/packaging.hpp"
#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// Gives as many points as the output says, in testlib's way.
constexpr const char* scoring_checker = R"(#include "lib/number.h"
int main(int argc, char** argv) {
  if (argc < 4 || number_in(argv[2]) < 0) return 3;
  fprintf(stderr, "points %d.5 so far\n", number_in(argv[2]));
  return 7;
}
)";

class Packages : public Sandbox {
 protected:
  Packages() {
    write("lib/number.h",
          "#include <stdio.h>\nstatic int number_in(const char* path) {\n  int n;\n  return "
          "fscanf(fopen(path, \"r\"), \"%d\", &n) == 1 ? n : -1;\n}\n");
    write("score.c", scoring_checker);
  }

  cli::Setup setup_of(const fs::path& folder) const {
    return cli::Setup({.arguments = {{std::string(cli::problem_argument.name), {path(folder)}}}});
  }

  /// The problem with these lines in its problem.toml, with one sample and two tests in each group.
  Package package_with(const std::string& lines) {
    write("problem.toml", "version = 1\n" + lines);
    workspace_.emplace(setup_of("."));
    std::vector<Subtask> subtasks;
    for (const auto& given : workspace_->settings().subtasks)
      subtasks.push_back({given.name, given.points, workspace_->problem()});
    if (subtasks.empty()) subtasks.push_back({"", 100, workspace_->problem()});
    Package package = cli::empty_package(*workspace_, subtasks);
    int count = 0;
    const auto test = [&] {
      const std::string name = std::to_string(++count);
      write(name + ".in", "1\n" + name + "\n");
      write(name + ".ans", name + "\n");
      return PackagedTest{.name = name, .input = path(name + ".in"), .answer = path(name + ".ans")};
    };
    package.samples = {test()};
    for (TestGroup& group : package.groups) {
      Narrowings all = package.narrowings;
      all.insert(group.narrowings.begin(), group.narrowings.end());
      group.format = workspace_->parse_format(all);
      group.tests = {test(), test()};
    }
    return package;
  }

  Source source(const std::string& name) { return workspace_->program({name, path("")}).source(); }

  static const Layout& layout(std::string_view name) {
    return *std::ranges::find(layouts(), name, &Layout::name);
  }

  Words ship(const Package& package, std::string_view judge) const {
    return write_package(package, layout(judge), path("out"));
  }

  YAML::Node yaml(const fs::path& name) const { return YAML::Load(read("out" / name)); }

  std::optional<cli::Workspace> workspace_;
};

constexpr const char* two_subtasks =
    "[[subtask]]\nname = 'short'\npoints = 30\nset = { n = '1..5' }\n"
    "[[subtask]]\nname = 'any'\npoints = 70\n";

TEST_F(Packages, AKattisPackageReadsBackAsItWasWritten) {
  using enum Verdict;
  for (int variant = 0; variant < 8; ++variant) {
    SCOPED_TRACE(variant);
    const bool is_legacy = variant & 1;
    const bool has_subtasks = variant & 2;
    const bool has_checker = variant & 4;
    Package package =
        package_with(fmt::format("time-limit = '1500ms'\nmemory-limit = 100\noutput-limit = 3\nset "
                                 "= {{ a = '0..9' }}\n{}\n{}",
                                 has_checker ? "checker = 'score.c'" : "tolerance = 5e-7",
                                 has_subtasks ? two_subtasks : ""));
    package.submissions = {{source("right.c")}, {source("brute.c"), {{ok, time_limit}}}};
    auto& verdicts = package.submissions[1].in_groups;
    if (has_subtasks) verdicts.insert(verdicts.begin(), {ok});
    EXPECT_THAT(ship(package, is_legacy ? "kattis" : "kattis-2025"), IsEmpty());

    const cli::Setup setup = setup_of("out");
    const cli::Settings& back = setup.settings;
    EXPECT_EQ(back.time_limit, Seconds(1.5));
    EXPECT_EQ(back.memory_bytes, 100 * mebibyte);
    EXPECT_EQ(back.output_bytes, 3 * mebibyte);
    EXPECT_EQ(back.narrowings, package.narrowings);
    EXPECT_EQ(back.checker.has_value(), has_checker);
    EXPECT_EQ(back.comparison.tolerance, package.comparison.tolerance);
    EXPECT_FALSE(back.comparison.ignores_case);
    EXPECT_FALSE(back.validator) << "the format already says what its validators do";
    std::set<std::string> tests;
    for (const auto& test : back.packaged_tests) {
      EXPECT_EQ(read_file(test.input), "1\n" + read_file(test.answer));
      tests.insert(fmt::format("{} {}", test.is_sample ? "sample" : test.subtask,
                               read_file(test.answer)[0]));
    }
    EXPECT_EQ(fmt::to_string(fmt::join(tests, ",")),
              has_subtasks ? "any 4,any 5,sample 1,short 2,short 3" : " 2, 3,sample 1");
    ASSERT_EQ(back.subtasks.size(), has_subtasks ? 2 : 0);
    for (std::size_t i = 0; i < back.subtasks.size(); ++i) {
      EXPECT_EQ(back.subtasks[i].name, package.groups[i].name);
      EXPECT_EQ(back.subtasks[i].points, package.groups[i].points);
      EXPECT_EQ(back.subtasks[i].narrowings, package.groups[i].narrowings);
    }
    EXPECT_EQ(back.reference->text, "submissions/accepted/right.c");
    ASSERT_EQ(back.flawed.size(), 1);
    const Expectation& expected = back.flawed[0].expected;
    // A legacy package says only that such a solution gets some of the points.
    EXPECT_EQ(expected.required,
              is_legacy && has_subtasks ? Expectation::rejected().required : std::set{time_limit});
    EXPECT_EQ(expected.passes,
              has_subtasks && !is_legacy ? std::optional(Words{"short"}) : std::nullopt);
  }
}

TEST_F(Packages, TheComparerAgreesWithLockstep) {
  const Words outputs = {"1 2\nYes\n", "1 2\nYes",   "1\n2 Yes\n",     "1 2\n\nYes\n",
                         "",           "yes\n1 2\n", "1 2\nyes\n",     "1.0000005 2\nYes",
                         "2 1 Yes\n",  "Yes 1 2\n",  "1 2.000002\nYes"};
  for (std::size_t i = 0; i < outputs.size(); ++i) write(fmt::format("o{}", i), outputs[i]);
  for (const char* const lines :
       {"tolerance = 5e-7", "compare = 'lines'", "compare = 'exact'\nignore-case = true",
        "compare = 'unordered'\nignore-case = true\ntolerance = 5e-7"}) {
    const Package package = package_with(lines);
    ship(package, "dmoj");
    std::string expected;
    for (const int answer : {0, 8}) {
      for (const std::string& output : outputs)
        expected += compare(outputs[answer], output, package.comparison) ? '1' : '0';
    }
    EXPECT_EQ(
        sh(fmt::format("g++ -std=c++11 out/checker.cpp && for a in 0 8; do for o in {{0..{}}}; "
                       "do ./a.out - o$o o$a; printf $?; done; done",
                       outputs.size() - 1))
            .out,
        expected)
        << lines;
  }
}

TEST_F(Packages, PointsAreEnoughIfTheAnswerGetsNoMore) {
  const auto verdicts = [&](const char* judge, const std::string& build, const std::string& run) {
    fs::remove_all(path("out"));
    ship(package_with("checker = 'score.c'"), judge);
    return sh(build + "\necho 5 > answer; for n in 4 5 10 x; do echo $n > output; " + run +
              "; done")
        .out;
  };
  EXPECT_EQ(verdicts("kattis", "checker=out/output_validators/checker; $checker/build",
                     "$checker/run input answer out/ < output; echo $?"),
            "43\n42\n42\n1\n");
  EXPECT_EQ(verdicts("cms", "", "out/check/checker input answer output || echo failed"),
            "0.0\n1.0\n1.0\nfailed\n");
  EXPECT_EQ(verdicts("hydro", "g++ out/testdata/checker.cpp",
                     "./a.out input output answer 2>&1 | cut -d ' ' -f 1"),
            "wrong\nok\nok\nFAIL\n");
}

TEST_F(Packages, ACheckerFollowsATestlibInteractor) {
  write("ask.py",
        "import sys\nprint('?')\nreply = input()\nopen(sys.argv[2], 'w').write(reply)\n"
        "if reply == '7': print('partially correct (50) x', file=sys.stderr)\n"
        "sys.exit(reply == 'no')\n");
  ship(package_with("checker = 'score.c'\ninteractor = 'ask.py'"), "kattis-2025");
  EXPECT_EQ(sh("cd out/output_validator; ./build; echo 5 > answer\n"
               "for reply in no 4 5 7; do echo $reply | ./run input answer ./; echo $?; done")
                .out,
            "?\n43\n?\n43\n?\n42\n?\n43\n");
  EXPECT_TRUE(setup_of("out").settings.interactor);
}

TEST_F(Packages, SubmissionsBuildWithOnlyWhatIsShipped) {
  write("src/sum.c",
        "#include <one/value.h>\n#include \"../two/value.h\"\n#include <stdio.h>\n"
        "int part(void);\nint main(void) { printf(\"%d\\n\", ONE + TWO + part()); }");
  write("src/part.c", "#include \"table.c\"\r\n");
  write("src/table.c", "int part(void) { return FOUR; }\n");
  write("include/one/value.h", "#define ONE 1\n");
  write("two/value.h", "#include \"deep/two.h\"\n");
  write("two/deep/two.h", "#define TWO 2\n");
  write("py/sum.py", "import os, first as f\nprint(f.value)\n");
  write("py/first.py", "from deep.second import value\n");
  write("java/Table.java", "class Table {}  // " + std::string(200'000, '7'));
  write("py/deep/second.py", "value = 8\n");
  write("java/fast.java", "class Fast { public static void main(String[] a) { Nine.say(); } }\n");
  write("java/Nine.java",
        "class Nine extends Table { static void say() { System.out.println(9); } }\n");
  Package package = package_with("flags = ['-Iinclude -DFOUR=4']");
  for (const char* const name : {"src/sum.c src/part.c", "py/sum.py", "java/fast.java", "cat"})
    package.submissions.push_back({source(name)});
  EXPECT_THAT(ship(package, "kattis"), ElementsAre(HasSubstr("cat is not in the package")));
  const Result result = sh(R"(cd out/submissions/accepted
    gcc sum/*.c && ./a.out; python3 sum-2/main.py; javac fast/*.java && java -cp fast Main)");
  EXPECT_EQ(result.out, "7\n8\n9\n") << result.err;
}

TEST_F(Packages, WhatAJudgeCannotExpressIsAnError) {
  write("points.c", "int main(void) { /* quitp(1) */ }\n");
  write("check.py", "");
  for (const auto& [judge, lines, cause] : std::vector<std::array<const char*, 3>>{
           {"kattis", "input-file = 'a.in'", "standard input"},
           {"kattis-2025", "memory-limit = '1500KiB'", "whole number of MiB"},
           {"domjudge", "checker = 'true'", "needs a source file"},
           {"kattis", "checker = 'score.c lib/number.h'", "names a file"},
           {"dmoj", "checker = 'points.c'", "another meaning for the points"},
           {"dmoj", "checker = 'score.c'\nconventions = 'kattis'", "testlib's conventions"},
           {"dmoj", "checker = 'score.c'\ninteractor = 'score.c'", "no checker after"},
           {"cms", "interactor = 'score.c'", "manager"},
           {"cms", "checker = 'check.py'", "C or C++"},
           {"hydro", "input-file = 'a.in'\noutput-file = 'b.out'", "one NAME"}}) {
    const Package package = package_with(lines);
    const Layout& chosen = layout(judge);
    EXPECT_THAT([&] { check_fits(package, chosen); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST_F(Packages, CmsAndHydroGetSubtasksLimitsAndFileNames) {
  const std::string lines = std::string(
                                "time-limit = 1.5\ncompare = 'lines'\ninput-file = 'a.in'\n"
                                "output-file = 'a.out'\n") +
                            two_subtasks;
  ship(package_with(lines), "cms");
  const YAML::Node task = yaml("task.yaml");
  EXPECT_EQ(YAML::Dump(task["score_type_parameters"]), "- [0, 1]\n- [30, 2]\n- [70, 2]");
  EXPECT_EQ(task["time_limit"].Scalar() + task["infile"].Scalar(), "1.5a.in");
  EXPECT_EQ(read("out/output/output4.txt"), "5\n");
  ship(package_with(lines), "hydro");
  const YAML::Node config = yaml("testdata/config.yaml");
  EXPECT_EQ(config["time"].Scalar() + config["memory"].Scalar() + config["filename"].Scalar(),
            "1500ms256ma");
  EXPECT_EQ(config["subtasks"][1]["score"].as<int>(), 70);
  EXPECT_EQ(read("out/testdata/" + config["subtasks"][1]["cases"][1]["output"].Scalar()), "5\n");
}

TEST_F(Packages, ANameStaysAStringAndHiddenFilesAreReplaced) {
  for (const char* const name : {"12", "a: \"b\"\n"}) {
    Package package = package_with("");
    package.name = name;
    ship(package, "domjudge");
    EXPECT_EQ(yaml("problem.yaml")["name"].Scalar(), name);
    EXPECT_EQ(yaml("problem.yaml")["name"].Tag(), "!") << "quoted, with no tag";
  }
}

class ForeignPackage : public Packages {
 protected:
  ForeignPackage() {
    write("k/data/sample/1.in", "2\n1 2\n");
    write("k/data/sample/1.ans", "3\n");
    write("k/data/secret/deep/er/1.in", "1\n7\n");
    write("k/data/secret/deep/er/1.ans", "7\n");
    write("k/submissions/accepted/sum.c", summing_c(""));
  }

  Result replay(const std::string& program) const {
    return sh("lockstep replay --no-sanitize -p ./k --input k/data " + program);
  }
};

TEST_F(ForeignPackage, ItsProgramsMayBeFoldersAndNothingIsWrittenToIt) {
  write("k/problem.yaml", "\xEF\xBB\xBFvalidation: custom\r\nvalidator_flags: slack 1\r\n");
  write("k/domjudge-problem.ini", "name = x\r\ntimelimit='2.5'");
  write("k/output_validators/near/build", "#!/bin/sh\ncp near.sh run\n");
  write("k/output_validators/near/near.sh",
        "#!/bin/sh\nread got; read wanted < \"$2\"\n[ $((got - wanted)) -le $5 ] && exit 42\nexit "
        "43");
  write("k/input_validators/any/a.c", "int legal(void) { return 42; }\n");
  write("k/input_validators/any/b.c",
        "int legal(void);\nint main(int n, char** words) { return n == 2 ? legal() : 43; }\n");
  write("k/data/testdata.yaml", "input_validator_flags: n=50\n");
  write("k/input_validators/strict.ctd", "EOF\n");
  write("one_more.c", summing_c("sum += 1;"));
  write("two_more.c", summing_c("sum += 2;"));
  const auto before = files_under(path("k"));
  const Result near = replay("one_more.c");
  ASSERT_EXIT_CODE(near, 0);
  EXPECT_THAT(near.err, HasSubstr("strict.ctd"));
  EXPECT_EQ(replay("two_more.c").code, 1);
  EXPECT_EQ(files_under(path("k")), before);
  cli::Workspace workspace(setup_of("k"));
  EXPECT_EQ(workspace.settings().time_limit, Seconds(2.5));
  ASSERT_EQ(workspace.problem().samples.size(), 1);
  EXPECT_EQ(workspace.problem().samples[0].answer->text, "3\n");
}

TEST_F(ForeignPackage, AnAnswerFileMayBeOnlyAHint) {
  write("k/problem.yaml", "validation: custom\n");
  write("k/data/sample/1.ans", "sum 3\n");
  write("k/data/secret/deep/er/1.ans", "sum 7\n");
  write("k/output_validators/hinted/run",
        "#!/bin/sh\nread got; read _ wanted < \"$2\"\n[ \"$got\" = $wanted ] && exit 42\nexit 43");
  write("one_more.c", summing_c("sum += 1;"));
  EXPECT_EQ(replay("right.c").code, 0);
  const Result wrong = replay("one_more.c");
  ASSERT_EXIT_CODE(wrong, 1);
}

TEST_F(ForeignPackage, ARelativeToleranceIsNotAlsoAbsolute) {
  write("k/problem.yaml", "validator_flags: float_relative_tolerance 0.1\n");
  cli::Workspace workspace(setup_of("k"));
  EXPECT_FALSE(workspace.judges().checker.objection({"", "yes 105", "YES 100"}, {}));
  EXPECT_TRUE(workspace.judges().checker.objection({"", "0.05", "0.01"}, {}));
}

TEST_F(ForeignPackage, ConstantsIncludesAndGlobsApplyToSubmissions) {
  write("k/problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 50}\n");
  write("k/submissions/odd/a.py", "print({{most}})\n");
  write("k/include/python3/driver.py", "");
  write("k/submissions/submissions.yaml", "odd/{a,b}.*: {permitted: [AC, TLE]}\n");
  const cli::Setup setup = setup_of("k");
  const auto& [program, expected] = setup.settings.flawed.at(0);
  EXPECT_EQ(read_file(program.home / program.text), "print(50)\n");
  EXPECT_TRUE(fs::exists(program.home / "submissions/odd/driver.py"));
  EXPECT_THAT(expected.permitted, ElementsAre(Verdict::time_limit));
  EXPECT_THAT(expected.required, IsEmpty());
}

TEST_F(ForeignPackage, WhatLockstepCannotHonourIsAnError) {
  for (const auto& [text, cause] : std::vector<std::array<const char*, 2>>{
           {"type: [pass-fail, multi-pass]", "multi-pass"},
           {"name: x\nlimits: {memory: lots}", "problem.yaml:2: expected a size"},
           {"name: [", "problem.yaml:"},
           {"problem_format_version: 2031-01", "legacy and 2025-09"},
           {"validation: custom", "0 output validators"},
           {"validator_flags: fuzzy", "no flag `fuzzy`"}}) {
    write("k/problem.yaml", text);
    EXPECT_THAT([&] { setup_of("k"); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
  write("k/data/secret/testdata.yaml", "output_validator_flags: case_sensitive\n");
  EXPECT_THAT([&] { setup_of("k"); }, ThrowsMessage<Error>(HasSubstr("judges all tests alike")));
}

TEST_F(ForeignPackage, NoSuiteIsMadeForSubtasksWhoseRulesAreUnknown) {
  write("k/problem.yaml", "type: scoring\n");
  EXPECT_THAT(sh("lockstep suite -p ./k --input-format input.fmt").err,
              HasSubstr("which inputs its subtask deep allows"));
}

TEST_F(Packages, APolygonPackageGivesItsTestsGroupsAndSolutions) {
  write("p/problem.xml", R"(<problem><judging input-file="" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern>
    <answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true" group="0"/>
      <test method="generated" cmd="gen -n 5 a;b" group="1" points="40.0"/></tests>
    </testset></judging>
    <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
    <assets><checker><source path="files/check.c"/></checker><solutions>
      <solution tag="time-limit-exceeded-or-accepted"><source path="slow.c"/></solution>
      <solution tag="accepted"><source path="slow.c"/></solution>
      <solution tag="main"><source path="main.c"/></solution></solutions></assets></problem>)");
  write("p/tests/01", "2\r\n1 2\r\n");
  write("p/tests/01.a", "3\r\n");
  write("p/files/gen.py", "");
  write("p/files/check.c",
        "#include <number.h>\nint main(int n, char** file) {\n"
        "  return number_in(file[2]) != number_in(file[3]);\n}\n");
  write("p/files/number.h", read("lib/number.h"));
  for (const char* const name : {"p/slow.c", "p/main.c"}) write(name, summing_c(""));
  cli::Workspace workspace(setup_of("p"));
  const cli::Settings& settings = workspace.settings();
  EXPECT_EQ(settings.time_limit, Seconds(1.5));
  EXPECT_EQ(settings.memory_bytes, 64 * mebibyte);
  EXPECT_EQ(settings.reference->text, "main.c");
  EXPECT_THAT(settings.flawed.at(0).expected.required, IsEmpty());
  ASSERT_EQ(settings.subtasks.size(), 1);
  EXPECT_EQ(settings.subtasks[0].points, 40);
  const cli::TestSettings& made = settings.packaged_tests.at(1);
  EXPECT_EQ(made.generator->text, "files/gen.py -n 5 'a;b'");
  EXPECT_THAT(made.validator_arguments, ElementsAre("--testset", "tests", "--group", "1"));
  EXPECT_EQ(workspace.problem().samples.at(0).answer->text, "3\n");
  EXPECT_TRUE(workspace.judges().checker.objection({"", "4", "3"}, {}));
  EXPECT_FALSE(workspace.judges().checker.objection({"", "3 and more", "3"}, {}));
}

}  // namespace
}  // namespace lockstep::test
