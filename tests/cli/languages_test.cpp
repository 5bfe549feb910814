#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

struct Solution {
  const char* name;
  const char* file;
  /// Adds FAULT to the sum if n is 2.
  const char* text;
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
});

INSTANTIATE_TEST_SUITE_P(Each, Language, ::testing::ValuesIn(solutions),
                         [](const auto& each) { return each.param.name; });

using Builds = Sandbox;

TEST_F(Builds, ExecutablesAndCommandLinesRunAsTheyAre) {
  write("sum.awk", "NR == 2 { for (i = 1; i <= NF; ++i) s += $i; print s }\n");
  ASSERT_EXIT_CODE(sh("gcc brute.c -o built"), 0);
  EXPECT_EQ(stress("built ./built 'awk -f sum.awk' 'cat | ./built'").code, 0);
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

TEST_F(Builds, ASecondRunCompilesNothingAndADamagedCacheIsRebuilt) {
  write("cc", "#!/bin/sh\necho >> \"${0%/*}/calls\"\nexec gcc \"$@\"\n");
  const std::string run =
      "LOCKSTEP_CACHE=cache lockstep stress --cases 5 --no-sanitize --cc ./cc brute.c";
  ASSERT_EXIT_CODE(sh("chmod +x cc; " + run), 0);
  ASSERT_EXIT_CODE(sh("rm calls; " + run), 0);
  EXPECT_FALSE(fs::exists(path("calls")));
  ASSERT_EXIT_CODE(
      sh("find cache -type f ! -name '.seal' ! -name '*.files' -exec truncate -s 100 {} +; " + run),
      0);
  EXPECT_TRUE(fs::exists(path("calls")));
}

TEST_F(Builds, TheBigHeaderIsPrecompiledOnceItPaysAndThenUsed) {
  write("cxx", "#!/bin/sh\necho \"$@\" >> \"${0%/*}/calls\"\nexec g++ \"$@\"\n");
  const Result result = sh(R"(chmod +x cxx
    for i in 1 2 3 4; do
      printf '// %s\n#include <bits/stdc++.h>\nint main() { std::cout << 0; }\n' $i > big.cpp
      LOCKSTEP_CACHE=cache lockstep stress --cases 1 --no-sanitize --cxx ./cxx big.cpp > /dev/null
      grep -c -e '-include .*all.hpp' calls
    done)");
  EXPECT_EQ(result.out, "0\n0\n0\n1\n") << result.err;
}

TEST_F(Builds, AMissingCompilerIsNamed) {
  const Result result = stress("--cc no-such-cc brute.c");
  ASSERT_EXIT_CODE(result, 2);
  EXPECT_THAT(result.err, HasSubstr("`no-such-cc` is needed to compile brute.c"));
}

}  // namespace
}  // namespace lockstep::test
