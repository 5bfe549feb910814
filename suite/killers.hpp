#pragma once

#include "suite/suite.hpp"
#include "suite/test_maker.hpp"

namespace lockstep {

/// Leaves in each group its uniform test, a few that reject as many of the wrong solutions as can
/// be rejected there, and those that alone reach a bound. It searches for more where none rejects a
/// solution. Every test left has every verdict.
void keep_killers(const Context& context, const SuiteRequest& request, TestMaker& maker,
                  Groups& groups, std::vector<Candidate>& samples);

}  // namespace lockstep
