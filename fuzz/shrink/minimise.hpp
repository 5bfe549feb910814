#pragma once

#include "judge/context.hpp"
#include "judge/finding.hpp"

namespace lockstep {

/// The smallest input that `time` allows on which the program fails in the same way, confirmed.
/// With a format it is shrunk; without one, it is the shortest of some more draws.
Finding minimise(const Context& context, const Program& program, const Finding& finding,
                 Seconds time);

}  // namespace lockstep
