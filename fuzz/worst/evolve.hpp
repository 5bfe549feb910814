#pragma once

#include "judge/finding.hpp"
#include "judge/progress.hpp"

namespace lockstep {

struct EvolveOptions {
  std::uint64_t seed = 0;
  int workers = 1;
  Seconds time{};
  /// Also bounds the number of recipes tried. For a traced program, the result then depends only
  /// on the seed, as long as the time suffices.
  std::optional<std::uint64_t> recipes;
  bool with_stored_recipes = true;
  /// Stops as soon as one recipe is all but certain to break the time limit.
  bool stop_when_sure = false;
};

struct Shortlist {
  /// Full-size recipes, the most promising first, and the seed that they were measured with.
  std::vector<gen::Recipe> recipes;
  std::uint64_t seed = 0;
  /// How many of the first are far enough beyond uniform input to be worth seconds at full size.
  std::size_t promising = 0;
  std::uint64_t cases = 0;
  std::optional<Suspect> crash;
};

/// Breeds recipes for their cost at a small scale, where a try takes milliseconds, and then at a
/// larger one, where time spent inside libraries shows too. Requires a format.
Shortlist evolve(Judge& judge, const Program& program, const EvolveOptions& options,
                 Progress& progress);

}  // namespace lockstep
