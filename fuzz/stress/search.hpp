#pragma once

#include <deque>
#include <unordered_set>

#include "fuzz/stress/outcome.hpp"
#include "fuzz/stress/stage.hpp"

namespace lockstep {

/// One of `count` runs that split the cases between them, numbered from 0.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct SearchBounds {
  Seconds time = Budget::search_time;
  /// With this, results are taken in order, and do not depend on the clock or on the workers.
  std::optional<std::uint64_t> cases;
  Shard shard;
  /// How long it may go on while it has had only a few cases.
  Seconds time_if_thin{};
};

/// Feeds a program the stages' cases on every worker. A case that has started gets its verdict,
/// however late that is.
class Search {
 public:
  Search(const Context& context, std::vector<Stage> stages, SearchBounds bounds, Outcome& outcome);

  /// Until the next failure, or to the end. Throws Cancelled after Ctrl-C.
  std::optional<Suspect> next_failure();

 private:
  struct Task {
    Scheduler::Ticket ticket;
    /// From a stage with state.
    std::optional<TestCase> test;
  };
  struct Result {
    std::size_t stage = 0;
    /// Nothing if no case was run.
    std::optional<Suspect> judged;
    bool was_sanitized = false;
    std::uint64_t rejected = 0;
  };

  Seconds clock() const;
  /// Runs `work` with the clock going.
  void timed(const std::function<void()>& work);
  void add(Stage stage, Seconds lifetime = forever);
  void run_cases();
  void take(const Scheduler::Turn& turn);
  std::optional<Task> next_task();
  std::optional<TestCase> case_for(const Task& task, Result& result,
                                   const Deadline& deadline) const;
  bool is_costly_repeat(const TestCase& test, Seconds age) const;
  Result perform(const Task& task, const Deadline& deadline) const;
  void hand_in(const Task& task, Result result, Seconds took);
  /// Tallies results up to the first gap or failure.
  void commit();

  const Context& context_;
  SearchBounds bounds_;
  Outcome& outcome_;
  std::optional<Stopwatch> running_;

  mutable std::mutex mutex_;
  /// Those of the plan, and after them one for the harvest of each turn.
  std::vector<Stage> stages_;
  std::size_t planned_;
  Scheduler scheduler_;
  /// Those that gave way to a failure. They are run again if it does not stand up.
  std::deque<Task> set_aside_;
  std::uint64_t committed_ = 0;
  std::map<std::uint64_t, Result> waiting_;
  std::optional<Suspect> suspect_;
  mutable std::unordered_set<std::uint64_t> seen_;
  bool has_failed_ = false;
  Stopwatch since_status_;
};

}  // namespace lockstep
