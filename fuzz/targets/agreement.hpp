#pragma once

#include <span>
#include <string_view>

#include "target.hpp"

namespace lockstep::targets {

/// Runs every solver on a legal input in canonical text. Aborts with a report unless all keep
/// their invariants and print the same bytes.
void require_agreement(std::span<const Solver> solvers, std::string_view input);

}  // namespace lockstep::targets
