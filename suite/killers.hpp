#pragma once

#include "suite/suite.hpp"
#include "suite/workbench.hpp"

namespace lockstep {

/// Each subtask's tests, smallest first.
using Groups = std::vector<std::vector<Candidate>>;

/// Leaves in each group its uniform test and a few that reject as many of the wrong solutions as
/// can be rejected there, hunting for more where none does. Every test left has every verdict.
void keep_killers(const Investigation& investigation, const SuiteRequest& request,
                  Workbench& workbench, Groups& groups, std::vector<Candidate>& samples);

}  // namespace lockstep
