#pragma once

#include "suite/mutants/brood.hpp"
#include "suite/subtask.hpp"
#include "suite/summary.hpp"
#include "suite/test_maker.hpp"

namespace lockstep {

/// Adds tests that reject the mutants which pass the suite and can be shown to be wrong.
/// Each goes to the last subtask that allows it.
Hardening harden(const Context& context, const std::vector<Subtask>& subtasks,
                 mutants::Brood& brood, TestMaker& maker, Groups& groups);

/// Drops tests that were drawn at random, and do nothing that no other does, until `most` are left.
void make_room(const gen::Format& format, Groups& groups, std::size_t most);

}  // namespace lockstep
