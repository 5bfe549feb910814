// `stress` and `replay` for a machine. Its engine draws and shrinks cases; the tool shares the time
// between the builds, and confirms and keeps what they find. The trial must be a MachineTrial.
#pragma once

#include "fuzz/stress/stress.hpp"

namespace lockstep {

Outcome stress_machine(const Context& context, const Program& program,
                       const StressOptions& options);

/// Throws IllegalInput for a case that is not this machine's.
Outcome replay_machine(const Context& context, const Program& program, const Stage& given,
                       const Aftermath& aftermath);

}  // namespace lockstep
