// A type, an "infinity" or the end of a binary search is often too small only for the largest
// answers, and no one pattern gives those: it may take a long path whose weights nearly agree.
#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// Climbs towards the largest number that the solution prints: at full size by changing recipes,
/// and at a tiny size by changing values. Counts bound it. Requires inputs that follow recipes.
/// Empty if the solution prints no numbers.
std::vector<TestCase> cases_with_large_answers(const Context& context, const Program& solution);

}  // namespace lockstep
