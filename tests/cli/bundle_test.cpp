#include "tests/cli/sandbox.hpp"

namespace lockstep::test {
namespace {

class Bundle : public Sandbox,
               public ::testing::WithParamInterface<std::tuple<const char*, const char*>> {};

TEST_P(Bundle, BuildsAloneAndPassesStress) {
  const auto [problem, solver] = GetParam();
  ASSERT_EXIT_CODE(
      sh(fmt::format(
          "lockstep bundle -p {} --solver {} > one.cpp && g++ -O2 -std=c++17 one.cpp -o one",
          problem, solver)),
      0);
  const bool is_fast = std::string_view(solver) == "fast";
  ASSERT_EXIT_CODE(
      stress(fmt::format("-p {} --stack-limit 8MiB --memory-limit 64MiB --time-limit 60 one {}",
                         problem, is_fast ? "" : "--skip full --skip large --skip lopsided")),
      0);
}

INSTANTIATE_TEST_SUITE_P(Each, Bundle,
                         ::testing::Combine(::testing::Values("array", "bookcase", "bubble"),
                                            ::testing::Values("treap", "splay", "fast")));

class OwnBundle : public Sandbox {};

TEST_F(OwnBundle, NeedsNoHeaderOfOurs) {
  write("mine.cpp",
        "#include <lockstep/treap.hpp>\n"
        "int main() { return lockstep::Treap<int>({5, 7}).at(1); }\n");
  EXPECT_EQ(sh("lockstep bundle mine.cpp > one.cpp && g++ -std=c++17 one.cpp && ./a.out").code, 7);
  write("typo.cpp", "\n#include <lockstep/trep.hpp>\n");
  EXPECT_THAT(sh("lockstep bundle typo.cpp").err, ::testing::HasSubstr("typo.cpp: line 2: "));
}

}  // namespace
}  // namespace lockstep::test
