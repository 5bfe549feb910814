#pragma once

namespace lockstep {

/// From now on, SIGINT, SIGTERM and SIGHUP ask the work to stop, so that it can save what it has.
/// A second one, a moment later, ends the process.
void catch_interrupts();

bool interrupted();

}  // namespace lockstep
