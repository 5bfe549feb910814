// A generator's case as the random numbers that made it. Whatever is done to those, running it
// again gives a case that it could have printed.
#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "run/process/runtime/protocol.hpp"

namespace lockstep {

using runtime::Draw;
/// In the order of drawing. Each site replays its own, so that a loop which gets shorter leaves the
/// later loops as they were.
using Draws = std::vector<Draw>;

/// What makes a generator replay them, and go on with numbers from `seed` where they run out.
std::string draws_as_input(Draws draws, std::uint64_t seed);
Draws draws_from(std::string_view bytes);

/// With a few draws changed, or some sites given a pattern: all small, the largest, ascending.
Draws mutated(Draws draws, Random& random);

}  // namespace lockstep
