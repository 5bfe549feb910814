#pragma once

#include <stop_token>

namespace lockstep::cli {

/// From now on, SIGINT, SIGTERM and SIGHUP request a stop, so that the work can save what it has. A
/// second one, a moment later, ends the process.
std::stop_token catch_interrupts();

}  // namespace lockstep::cli
