// The gate's rules, on made-up measurements, so that nothing here depends on a clock.
#include "fuzz/bench/gate.hpp"

#include <gtest/gtest.h>

namespace lockstep {
namespace {

Measurement costing(std::vector<double> seconds, std::vector<double> blocks = {}) {
  return {.seconds = {std::move(seconds)}, .blocks = {std::move(blocks)}};
}

std::vector<Change> in_one_run(const Measurement& before, const Measurement& after) {
  const Benchmark both{.inputs = {{.digest = "a"}},
                       .series = {{"old", {before}}, {"new", {after}}}};
  return changes_between(both, both.series[0], both, both.series[1], 0.25);
}

bool fires(const Measurement& before, const Measurement& after) {
  return in_one_run(before, after).at(0).is_regression;
}

/// The file has the inputs "a" and "b".
std::vector<Change> against_file(const std::vector<Measurement>& saved, const std::string& digest,
                                 const Measurement& after) {
  const Benchmark then{.inputs = {{.digest = "a"}, {.digest = "b"}}, .series = {{"old", saved}}};
  const Benchmark now{.inputs = {{.digest = digest}}, .series = {{"new", {after}}}};
  return changes_between(then, then.series[0], now, now.series[0], 0.25);
}

TEST(GateRules, CountsDecideWhateverANoisyClockSays) {
  EXPECT_FALSE(fires(costing({1}, {1e6}), costing({2.4}, {1.24e6})));
  EXPECT_TRUE(fires(costing({1}, {1e6}), costing({0.5}, {1.26e6})));
}

TEST(GateRules, TheClockCatchesWorkThatIsNotCounted) {
  const Change change = in_one_run(costing({1}, {1e6}), costing({2.6}, {1e6})).at(0);
  EXPECT_TRUE(change.is_regression);
  EXPECT_FALSE(change.is_counted);
}

TEST(GateRules, TimesMustDifferByMoreThanTheirSpread) {
  EXPECT_TRUE(fires(costing({1, 1, 3}), costing({1.3, 1.3, 1.3})));
  EXPECT_FALSE(fires(costing({0.9, 1, 1.1}), costing({1.3, 1.3, 1.3})));
  EXPECT_FALSE(fires(costing({1, 1, 1}), costing({1.2, 3, 3})));
}

TEST(GateRules, TinyCostsNeverRegress) {
  EXPECT_FALSE(fires(costing({0.001}, {10}), costing({0.01}, {100})));
}

TEST(GateRules, AFailedRunIsNotComparedUnlessItRanOutOfTime) {
  EXPECT_TRUE(in_one_run({.verdict = Verdict::runtime_error}, costing({1})).empty());
  EXPECT_TRUE(in_one_run(costing({1}), {.verdict = Verdict::wrong_answer}).empty());
  const Change stopped =
      in_one_run(costing({1}, {1e6}), {.verdict = Verdict::time_limit, .seconds = {{2}}}).at(0);
  EXPECT_TRUE(stopped.is_regression && stopped.was_stopped);
}

TEST(GateRules, TimesFromAFileGetTwiceTheRoom) {
  const std::vector saved = {costing({1}), costing({9})};
  EXPECT_FALSE(against_file(saved, "a", costing({2.4})).at(0).is_regression);
  EXPECT_TRUE(against_file(saved, "a", costing({2.6})).at(0).is_regression);
}

TEST(GateRules, AnUnseenInputIsHeldAgainstTheSavedWorst) {
  const std::vector saved = {costing({1}, {1e6}), costing({1}, {4e6})};
  EXPECT_FALSE(against_file(saved, "c", costing({1}, {9e6})).at(0).is_regression);
  const Change change = against_file(saved, "c", costing({1}, {11e6})).at(0);
  EXPECT_TRUE(change.is_regression && change.is_worst_against_worst);
  EXPECT_EQ(change.before, 4e6);
  EXPECT_TRUE(against_file({saved[0], {}}, "c", costing({1}, {11e6})).empty());
}

}  // namespace
}  // namespace lockstep
