// Has a program become costlier than an earlier one? This only compares numbers, and runs nothing.
#pragma once

#include "fuzz/bench/benchmark.hpp"

namespace lockstep {

/// The cost of one input, before and after.
struct Change {
  std::string input;
  /// Whether the costs are executed blocks, or else CPU seconds.
  bool is_counted = false;
  double before = 0;
  double after = 0;
  /// The new program ran out of time, so `after` is only a lower bound.
  bool was_stopped = false;
  /// The old program never saw this input, so `before` is its cost on its own worst.
  bool is_worst_against_worst = false;
  bool is_regression = false;

  double ratio() const { return after / std::max(before, Budget::least_cpu_time.count()); }
};

struct Gate {
  /// The earlier program or the saved file.
  std::string against;
  /// 0.25 allows a quarter more.
  double max_regression = 0;
  /// One for each input that could be compared.
  std::vector<Change> changes;

  bool has_fired() const { return std::ranges::any_of(changes, &Change::is_regression); }
};

/// Holds `after`, of the benchmark `now`, against `before`, of `then`. The two are one object if
/// the programs took turns in one run. Inputs on which the old program failed are left out.
std::vector<Change> changes_between(const Benchmark& then, const Series& before,
                                    const Benchmark& now, const Series& after,
                                    double max_regression);

}  // namespace lockstep
