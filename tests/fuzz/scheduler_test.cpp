#include "fuzz/stress/scheduler.hpp"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using enum Share::Pace;

constexpr std::uint64_t endless = -1;

/// One worker on a clock that moves only by what each stage's cases cost.
class Scheduling : public ::testing::Test {
 protected:
  void start(Scheduler::Bounds bounds) {
    scheduler.emplace(bounds, [this] { return now; });
  }

  void add(Share share, Seconds cost, std::uint64_t count = endless, Seconds lifetime = forever) {
    scheduler->add(share, count, lifetime);
    costs.push_back(cost);
    spent.push_back(0);
    cases.push_back(0);
    first_start.push_back(-1);
  }

  void run_cases() {
    while (const auto ticket = scheduler->next_case()) {
      const std::size_t stage = ticket->stage;
      if (cases[stage]++ == 0) first_start[stage] = now.count();
      now += costs[stage];
      spent[stage] += costs[stage].count();
      scheduler->finish(*ticket, costs[stage]);
    }
  }

  Seconds now{};
  std::optional<Scheduler> scheduler;
  std::vector<Seconds> costs;
  std::vector<double> spent;
  std::vector<int> cases;
  std::vector<double> first_start;
};

TEST_F(Scheduling, StagesShareTimeWhateverTheirCasesCost) {
  start({.time = Seconds(100)});
  add({light, 1}, Seconds(0.001));
  add({heavy, 3}, Seconds(0.5));
  run_cases();
  EXPECT_THAT(spent, ElementsAre(DoubleNear(25, 1), DoubleNear(75, 1)));
}

TEST_F(Scheduling, UnderACountTheClockDecidesNothingAndThereAreNoTurns) {
  start({.cases = 100});
  add({light, 1, 9}, Seconds(5));
  add({heavy, 50, 1, Seconds(1e6)}, Seconds(0.001));
  add({turn, 0.5}, {});
  run_cases();
  EXPECT_THAT(cases, ElementsAre(90, 10, 0));
  EXPECT_FALSE(scheduler->next_turn());
}

TEST_F(Scheduling, GivenCasesAllComeFirstAndTakeNoTimeFromTheOthers) {
  start({.time = Seconds(2)});
  add({light}, Seconds(0.01));
  add({first}, Seconds(3), 4);
  run_cases();
  EXPECT_EQ(cases[1], 4);
  EXPECT_EQ(first_start[0], 12);
  EXPECT_NEAR(spent[0], 2, 0.02);
}

TEST_F(Scheduling, ACostlyStageWaitsLongerForASlowProgram) {
  for (const auto& [cost, wait] : {std::pair{0.0005, 0.5}, {0.05, 2.5}}) {
    now = {}, costs = {}, spent = {}, cases = {}, first_start = {};
    start({.time = Seconds(10)});
    add({light}, Seconds(cost));
    add({heavy, 1, 1, Seconds(0.5)}, Seconds(1));
    run_cases();
    EXPECT_NEAR(first_start[1], wait, 0.06);
  }
}

TEST_F(Scheduling, ATurnComesAfterAQuarterOfTheTimeAndCanBeResumed) {
  start({.time = Seconds(40)});
  add({light}, Seconds(0.01));
  add({turn, 0.1}, {});
  run_cases();
  EXPECT_NEAR(now.count(), 10, 0.02);
  const auto whole = scheduler->next_turn().value();
  EXPECT_EQ(whole.time, Seconds(4));
  scheduler->resume(whole, Seconds(1));
  EXPECT_EQ(scheduler->next_turn().value().time, Seconds(3));
  run_cases();
  EXPECT_NEAR(now.count(), 40, 0.02);
  EXPECT_FALSE(scheduler->next_turn());
}

TEST_F(Scheduling, ATurnThatOverrunsDoesNotEndTheSearch) {
  start({.time = Seconds(40)});
  add({light}, Seconds(0.01));
  add({turn, 0.1}, {});
  run_cases();
  scheduler->resume(scheduler->next_turn().value(), Seconds(6));
  run_cases();
  EXPECT_NEAR(now.count(), 40, 0.02);
}

TEST_F(Scheduling, AThinSearchGoesOnUntilItHasEnoughCasesOrToItsBound) {
  for (const auto& [cost, end] : {std::pair{0.01, 30.0}, {0.2, 60.0}, {1.0, 90.0}}) {
    now = {}, costs = {}, spent = {}, cases = {}, first_start = {};
    start({.time = Seconds(30), .time_if_thin = Seconds(90)});
    add({light}, Seconds(cost));
    run_cases();
    EXPECT_NEAR(now.count(), end, 0.02);
  }
}

TEST_F(Scheduling, TheHarvestOfATurnIsJudgedOnlyForItsLifetime) {
  start({.time = Seconds(10)});
  add({light}, Seconds(1), 1);
  run_cases();
  add({first}, Seconds(1), 100, Seconds(2.5));
  run_cases();
  EXPECT_EQ(cases[1], 3);
}

TEST_F(Scheduling, LightCasesKeepAWorkerAtFirstAndGoOnBesideAHeavyOneAtTheEnd) {
  start({.time = Seconds(10), .workers = 2});
  add({heavy, 1000}, {});
  add({light}, {});
  const auto under_way = scheduler->next_case().value();
  ASSERT_EQ(under_way.stage, 0);
  EXPECT_EQ(scheduler->next_case().value().stage, 1);
  now = Seconds(11);
  EXPECT_EQ(scheduler->next_case().value().stage, 1);
  scheduler->finish(under_way, now);
  EXPECT_FALSE(scheduler->next_case());
}

}  // namespace
}  // namespace lockstep
