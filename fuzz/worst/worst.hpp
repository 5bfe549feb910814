#pragma once

#include "fuzz/worst/evolve.hpp"
#include "judge/finding.hpp"

namespace lockstep {

/// The cost of the worst recipe and of uniform input at one scale.
struct GrowthPoint {
  gen::Value scale = 0;
  double worst = 0;
  double uniform = 0;
};

struct WorstCase {
  /// At full size, with its seed, and its recipe unless a generator made it.
  TestCase test;
  /// The plain build on it, and on uniform input, with some room beyond the time limit.
  Run run;
  Run uniform_run;
  Seconds time_limit{};
  /// Whether `growth` is in executed blocks, or else in CPU microseconds.
  bool counts_blocks = false;
  std::vector<GrowthPoint> growth;
  std::optional<SourceLine> hottest_line;
  /// A broken limit, or any other failure that was met on the way.
  std::optional<Suspect> suspect;
};

/// Searches for the input that costs most, and times the best few at the limits.
WorstCase find_worst(const Context& context, const Program& program, EvolveOptions options,
                     Tally& tally);

/// The k of the best fit of cost = c * scale^k. Nothing with under two points.
std::optional<double> fitted_exponent(const std::vector<GrowthPoint>& growth,
                                      double GrowthPoint::* cost);

}  // namespace lockstep
