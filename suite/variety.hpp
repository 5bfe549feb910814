#pragma once

#include "suite/test_maker.hpp"

namespace lockstep {

/// If over a third of a group have the same answer, such as -1, replaces some by tests of their
/// sizes with other answers. `context` is for the group's subtask.
void vary_answers(const Context& context, TestMaker& maker, std::vector<Candidate>& group);

}  // namespace lockstep
