#pragma once

#include "judge/context.hpp"
#include "judge/finding.hpp"

namespace lockstep {

/// The smallest input that `time` allows on which the program fails in the same way, confirmed.
/// It is shrunk by its cells if a format has read it, and otherwise by its generator's draws.
Finding minimise(const Context& context, const Program& program, const Finding& finding,
                 Seconds time);

}  // namespace lockstep
