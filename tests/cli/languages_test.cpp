#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

struct Solution {
  const char* name;
  const char* file;
  /// Adds FAULT to the sum if n is 2.
  const char* text;
  /// One that a machine may well lack.
  const char* compiler = nullptr;
};

class Language : public Sandbox, public ::testing::WithParamInterface<Solution> {
 protected:
  Result stress_with_fault(const std::string& fault) const {
    std::string text = GetParam().text;
    write(GetParam().file, text.replace(text.find("FAULT"), 5, fault));
    return sh("lockstep stress --json --seed 1 --cases 25 " + shell_line({GetParam().file}));
  }
};

TEST_P(Language, PassesWhenRightAndFailsWhenWrong) {
  if (const char* compiler = GetParam().compiler; compiler != nullptr && !find_executable(compiler))
    GTEST_SKIP() << compiler << " is not installed";
  ASSERT_EXIT_CODE(stress_with_fault("0"), 0);
  EXPECT_EQ(counterexample(stress_with_fault("1")), "2\n0 0\n");
  EXPECT_EQ(stress_with_fault("((").code, 2);
}

constexpr auto solutions = std::to_array<Solution>({
    {"cpp_with_contest_habits", "it's a \"folder\"/my $file.cpp",
     "#include <cstdio>\r\n#pragma GCC optimize(\"O3\")\r\nint fork, wait[3000000];\r\n"
     "int read() { int x; scanf(\"%d\", &x); return x; }\r\nint n = read();\r\n#ifdef "
     "ONLINE_JUDGE\r\n"
     "int main() { for (int i = 0; i < n; ++i) fork += read(); printf(\"%d \", fork + (n == 2) * "
     "FAULT); }\r\n#endif\r\n"},
    {"python_in_a_thread", "a b.py",
     "import sys, threading\ndef main():\n    n = int(input())\n"
     "    print(sum(map(int, input().split())) + (n == 2) * FAULT)\n"
     "if __name__ == '__main__':\n    threading.Thread(target=main).start()\n"},
    {"pypy", "fast.py",
     "#!/usr/bin/env pypy3\nimport __pypy__\nn, *a = map(int, "
     "open(0).read().split())\nprint(sum(a) + (n == 2) * FAULT)\n"},
    {"java_with_another_name", "solution.java",
     "package contest;\n// public class Decoy { void main() {} }\nclass Helper { static String s = "
     "\"}\"; }\n"
     "public class Sum { public static void main(String[] args) { var in = new "
     "java.util.Scanner(System.in);\n"
     "  int n = in.nextInt(), sum = n == 2 ? FAULT : 0; while (n-- > 0) sum += in.nextInt(); "
     "System.out.println(sum); } }\n"},
    {"rust", "my-sum.v2.rs",
     "use std::io::Read;\nfn main() { let mut s = String::new(); "
     "std::io::stdin().read_to_string(&mut s).unwrap();\n"
     "  let v: Vec<i64> = s.split_whitespace().map(|t| t.parse().unwrap()).collect();\n"
     "  println!(\"{}\", v[1..].iter().sum::<i64>() + (v[0] == 2) as i64 * FAULT); }\n"},
    {"go_with_a_name_that_go_leaves_out", "_my sum_test.go",
     "\xEF\xBB\xBFpackage main\r\nimport \"fmt\"\r\nfunc main() { var n, x, sum int; "
     "fmt.Scan(&n)\r\n"
     "  if n == 2 { sum = FAULT }\r\n  for ; n > 0; n-- { fmt.Scan(&x); sum += x }\r\n"
     "  fmt.Println(sum) }",
     "go"},
    {"kotlin", "1 my-sum.kt",
     "package contest\nfun main() { val n = readLine()!!.toInt()\n"
     "  println(readLine()!!.split(' ').map { it.toInt() }.sum() + if (n == 2) FAULT else 0) }\n",
     "kotlinc"},
});

INSTANTIATE_TEST_SUITE_P(Each, Language, ::testing::ValuesIn(solutions),
                         [](const auto& each) { return each.param.name; });

using Builds = Sandbox;

TEST_F(Builds, ExecutablesAndCommandLinesRunAsTheyAre) {
  write("sum.awk", "NR == 2 { for (i = 1; i <= NF; ++i) s += $i; print s }\n");
  ASSERT_EXIT_CODE(sh("gcc brute.c -o built"), 0);
  EXPECT_EQ(stress("built ./built 'awk -f sum.awk' 'cat | ./built'").code, 0);
}

TEST_F(Builds, AProgramThatDoesNotExistIsAnErrorOfUsage) {
  write("script", "#!/usr/bin/env nowhere\n");
  write("dos", "#!/bin/sh\r\necho 5\r\n");
  write("1.in", "1\n5\n");
  ASSERT_EXIT_CODE(sh("chmod +x script dos"), 0);
  const auto replay = [&](const std::string& program) {
    return sh(shell_line({"lockstep", "replay", program, "--input", "1.in"}));
  };
  for (const char* line : {"nowhere | cat", "sed 's/a|b//' 2>&1 | ./nowhere", "A=1 nowhere -x",
                           "nowhere < /dev/null; true", "script", "dos"}) {
    const Result result = replay(line);
    EXPECT_EQ(result.code, 2) << line;
    EXPECT_THAT(result.err, ::testing::ContainsRegex("cannot run .*`(.*nowhere|/bin/sh.*)`"));
  }
  for (const char* line : {"nowhere 2>&- || echo 5", "nowhere() { echo 5; }; nowhere",
                           "cd /bin; ./echo 5", "if true; then echo 5; fi", "A='b c' echo 5"})
    EXPECT_EQ(replay(line).code, 0) << line;
}

TEST_F(Builds, EachVersionOfALanguageIsTried) {
  write("new.cpp",
        "#include <cstdio>\n#include <utility>\nenum class E { five = 5 };\n"
        "int main() { printf(\"%d\", std::to_underlying(E::five)); }\n");
  write("old.cpp",
        "#include <cstdio>\nint requires = 5;\nint main() { printf(\"%d\", requires); }");
  write("old.c", "typedef int bool;\nmain() { printf(\"%d\", 5); }\n");
  write("old.rs", "fn main() { let async = 5; println!(\"{}\", async); }\n");
  write("new.rs", "fn main() { if let Some(x) = Some(5) && x > 0 { println!(\"{x}\"); } }\n");
  write("1.in", "1\n5\n");
  std::string programs = "new.cpp old.cpp old.c old.rs";
  if (sh("rustc --edition=2024 --emit=metadata new.rs").code == 0) programs += " new.rs";
  ASSERT_EXIT_CODE(sh("lockstep replay --no-sanitize --input 1.in " + programs), 0);
}

TEST_F(Builds, ErrorsAreThoseOfTheVersionThatFitsBest) {
  write("typo.cpp",
        "#include <utility>\nenum class E { e };\nint a = std::to_underlying(E::e);\n"
        "int main() { return tpyo; }\n");
  const Result result = stress("--no-sanitize typo.cpp");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("tpyo"));
  EXPECT_THAT(result.err, Not(HasSubstr("to_underlying")));
}

TEST_F(Builds, AGoCheckerThatPanicsIsBlamedThoughItsCodeIsAVerdicts) {
  if (!find_executable("go")) GTEST_SKIP() << "go is not installed";
  write("check.go", "package main\nfunc main() { var a []int; a[1] = 0 }\n");
  const Result result = stress("--no-sanitize --checker check.go right.c");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("index out of range"));
}

TEST_F(Builds, AProblemFolderCanAddALanguage) {
  write("problem.toml",
        "version = 1\nref = 'brute.c'\n[languages.awk]\nextensions = ['.awk']\nrun = 'awk -f "
        "{source}'\n");
  write("first.awk", "NR == 2 { print $1 }\n");
  EXPECT_EQ(counterexample(stress("first.awk")), "2\n0 1\n");
}

TEST_F(Builds, TheCacheSeesFlagsAndLocalIncludes) {
  write("uses.c", "#include \"lib/fault.h\"\n" + summing_c("sum += FAULT;"));
  write("lib/fault.h", "#ifndef FAULT\n#define FAULT 0\n#endif\n");
  EXPECT_EQ(stress("uses.c --no-sanitize").code, 0);
  EXPECT_EQ(stress("uses.c --no-sanitize --flags -DFAULT=1").code, 1);
  write("lib/fault.h", "#define FAULT 2\n");
  EXPECT_EQ(stress("uses.c --no-sanitize").code, 1);
}

TEST_F(Builds, TheCacheSeesAllThatTheCompilerAndTheLinkerRead) {
  write("uses.c",
        "#include <fault.h>\nint linked(void);\n" + summing_c("sum += FAULT + linked();"));
  write("linked.c", "int linked(void) { return VALUE; }\n");
  const Result result = sh(R"sh(mkdir first second 'my libs'
    library() { gcc -c -DVALUE=$1 linked.c && ar rcs 'my libs/libmine.a' linked.o; }
    judge() { C_INCLUDE_PATH=$PWD/first:$PWD/second lockstep stress --cases 3 --shrink-time 0 --no-sanitize uses.c \
      --flags "-L'my libs' -lmine" > /dev/null; echo -n $?; }
    library 0; echo '#define FAULT 0' > second/fault.h; judge
    echo '#define FAULT 1' > second/fault.h; judge
    echo '#define FAULT 0' > first/fault.h; judge
    library 1; judge)sh");
  EXPECT_EQ(result.out, "0101") << result.err;
}

TEST_F(Builds, TheCacheSeesTheClassesThatJavaUses) {
  write(
      "java/Main.java",
      "public class Main { public static void main(String[] a) { System.out.println(Other.X); } }");
  write("1.in", "1\n5\n");
  for (const int value : {5, 6}) {
    write("java/Other.java", fmt::format("class Other {{ static final int X = {}; }}", value));
    ASSERT_EXIT_CODE(sh("lockstep replay --no-sanitize java/Main.java --input 1.in"), value - 5);
  }
}

TEST_F(Builds, ACompilerThatDoesNotSayWhatItReadIsRunEveryTime) {
  write("problem.toml",
        "version = 1\nref = 'brute.c'\n[languages.own]\nextensions = ['.own']\n"
        "compile = 'gcc -x c {source} -o {binary}'\n");
  write("uses.own", "#include \"fault.h\"\n" + summing_c("sum += FAULT;"));
  for (const int fault : {0, 1}) {
    write("fault.h", fmt::format("#define FAULT {}\n", fault));
    ASSERT_EXIT_CODE(stress("--no-sanitize uses.own"), fault);
  }
}

TEST_F(Builds, AJudgesFlagsAndAnUpperCaseExtensionStillGetTheSanitizers) {
  write("A.CC", summing_c("volatile int past = 50; a[past] = 0;"));
  EXPECT_EQ(stress("A.CC --flags '-s -static'").program().at("verdict"), "sanitizer");
}

TEST_F(Builds, AnArgumentStaysAsItIsTypedThoughAFileHasThatName) {
  write("5", "7\n");
  write("1.in", "1\n5\n");
  write("2.in", "1\n7\n");
  ASSERT_EXIT_CODE(
      sh("lockstep replay 'echo 5' --input 1.in && lockstep replay 'cat 5' --input 2.in"), 0);
}

TEST_F(Builds, ASecondRunCompilesNothingAndADamagedCacheIsRebuilt) {
  write("cc", "#!/bin/sh\necho >> \"${0%/*}/calls\"\nexec gcc \"$@\"\n");
  const std::string run =
      "LOCKSTEP_CACHE=cache lockstep stress --cases 5 --no-sanitize --cc ./cc right.c";
  ASSERT_EXIT_CODE(sh("chmod +x cc; " + run), 0);
  ASSERT_EXIT_CODE(sh("rm calls; " + run), 0);
  EXPECT_FALSE(fs::exists(path("calls")));
  ASSERT_EXIT_CODE(
      sh("find cache -type f ! -name '.seal' ! -name '*.files' -exec truncate -s 100 {} +; " + run),
      0);
  EXPECT_TRUE(fs::exists(path("calls")));
}

TEST_F(Builds, TheBigHeaderIsPrecompiledOnceItPaysAndThenUsed) {
  // The real header would take a quarter of a minute to show the same.
  write("small/bits/stdc++.h", "#include <cstdio>\n");
  write(
      "cxx",
      "#!/bin/sh\necho \"$@\" >> \"${0%/*}/calls\"\nexec g++ -isystem \"${0%/*}/small\" \"$@\"\n");
  const Result result = sh(R"(chmod +x cxx
    for i in 1 2 3 4; do
      printf '// %s\n#include <bits/stdc++.h>\nint main() { puts("0"); }\n' $i > big.cpp
      LOCKSTEP_CACHE=cache lockstep stress --cases 1 --no-sanitize --cxx ./cxx big.cpp > /dev/null
      grep -c -e '-include .*all.hpp' calls
    done)");
  EXPECT_EQ(result.out, "0\n0\n0\n1\n") << result.err;
}

TEST_F(Builds, AMissingCompilerIsNamed) {
  const Result result = stress("--cc no-such-cc right.c");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("`no-such-cc` is needed to compile right.c"));
}

}  // namespace
}  // namespace lockstep::test
