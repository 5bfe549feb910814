#pragma once

#include "run/process/conversation.hpp"

namespace lockstep {

/// The lines of a run that had an interactor, in order, each after the name of who said it.
std::string dialogue_of(const Run& run);

}  // namespace lockstep
