// Each stored adversary against the program that it is meant to hurt, by counted blocks.
#include <gmock/gmock.h>

#include "bench/bank.hpp"
#include "builtin/bundle.hpp"
#include "builtin/problem_files.hpp"
#include "fuzz/worst/meter.hpp"
#include "gen/constructs/grammar.hpp"

namespace lockstep {
namespace {

/// By recipe, the bug of the bank that is quick on uniform input. Every other recipe is aimed at
/// what is slow anyway, for which the problem's brute force stands.
const std::map<std::string, std::string> victims = {{"sweeps", "splay-single-rotations"},
                                                    {"sweep-then-deep", "splay-no-splay-on-query"},
                                                    {"every-other-to-top", "treap-poor-priorities"},
                                                    {"across-the-gap", "scan-short-on-average"},
                                                    {"largest-first", "nearly-sorted-shortcut"}};

class Adversaries : public ::testing::TestWithParam<std::string> {};

TEST_P(Adversaries, EachMakesItsVictimQuadratic) {
  setenv("LOCKSTEP_CACHE", LOCKSTEP_BINARY_DIR "/test-cache", 1);
  const auto files = builtin::problem_files(GetParam());
  const Problem problem{std::make_shared<InputSpace>(
      std::make_shared<gen::Format>(gen::parse_format(files.at("input.fmt"))))};
  Progress quiet;
  const Context context{problem, quiet};
  const auto bank = bench::load_bank();
  const ScratchFolder folder;
  Toolchain toolchain;
  for (const auto& [path, text] : files) {
    if (!path.starts_with("recipes/")) continue;
    const std::string name = fs::path(path).stem();
    const bench::Bug victim =
        victims.contains(name)
            ? *std::ranges::find(bank, victims.at(name), &bench::Bug::name)
            : bench::Bug{.name = "brute", .source = builtin::bundle(GetParam(), "reference")};
    const Program program(toolchain, toolchain.resolve(victim.write(folder.path())), {});
    Meter meter(context, program);
    ASSERT_TRUE(meter.counts_blocks());
    const auto cost = [&](const gen::Recipe& recipe, gen::Value scale) {
      return meter.measure(recipe, scale, 1, Seconds(60)).value().work;
    };
    const gen::Recipe recipe = gen::parse_recipe(problem.format(), path, text);
    EXPECT_GT(cost(recipe, 8000) / cost(recipe, 2000), 12) << name;
    EXPECT_GT(cost(recipe, 8000) / cost({}, 8000), victims.contains(name) ? 10 : 1.1) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Stored, Adversaries, ::testing::ValuesIn(builtin::problem_names()));

}  // namespace
}  // namespace lockstep
