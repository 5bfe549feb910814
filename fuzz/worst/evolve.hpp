#pragma once

#include "judge/context.hpp"

namespace lockstep {

inline constexpr const char* worst_origin = "the search for slow inputs";

struct EvolveOptions {
  Seconds time{};
  /// Also bounds the number of recipes tried. For a traced program, the result then depends only
  /// on the seed, as long as the time suffices.
  std::optional<std::uint64_t> recipes;
  /// Stops as soon as one recipe is all but certain to break the time limit.
  bool stop_when_sure = false;
};

struct Shortlist {
  /// Full-size recipes, the most promising first. They were measured with the context's seed.
  std::vector<gen::Recipe> recipes;
  /// How many of the first are far enough beyond uniform input to be worth seconds at full size.
  std::size_t promising = 0;
  std::uint64_t cases = 0;
  /// An input that the program crashed on along the way.
  std::optional<TestCase> crash;
};

/// Breeds recipes for their cost at a small scale, where a try takes milliseconds, and then at a
/// larger one, where time spent inside libraries shows too. Requires inputs that follow recipes.
Shortlist evolve(const Context& context, const Program& program, const EvolveOptions& options);

}  // namespace lockstep
