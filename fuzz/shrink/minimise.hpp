#pragma once

#include "judge/finding.hpp"
#include "judge/progress.hpp"

namespace lockstep {

/// The smallest input that `time` allows on which the program fails in the same way, confirmed.
/// With a format it is shrunk; with only a generator, it is the shortest of some more of its cases.
Finding minimise(Judge& judge, const Program& program, const Finding& finding, Seconds time,
                 int workers, Progress& progress);

}  // namespace lockstep
