#pragma once

#include "fuzz/bench/benchmark.hpp"
#include "fuzz/stress/outcome.hpp"

namespace lockstep {

/// A program in a benchmark, with a context in which it is not its own judge.
struct Contender {
  Context context;
  Outcome outcome;
  /// Its failures are shown, but are no findings.
  bool is_baseline = false;
};

/// Gives the benchmark a series for each contender. They take turns on each input, one at a time
/// and on one core, so that a change in the machine's load meets them all. Every timed run is
/// judged, and each program's first failure is pursued. Requires an input. Nothing else may be
/// running.
void measure_side_by_side(std::span<Contender> contenders, int rounds, const Aftermath& aftermath,
                          Benchmark& benchmark);

}  // namespace lockstep
