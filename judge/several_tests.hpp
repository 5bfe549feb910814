// An input may hold several tests. Even with no answer to go by, a program must say the same of a
// test alone as after others.
#pragma once

#include "judge/input_space.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// Such a program may rightly give a test another answer after others.
bool may_choose_at_random(const Source& source);

/// Makes a pass a wrong answer, if the case is made of tests and `run_alone` shows another output
/// for one of them.
void hold_to_itself(Judgement& judgement, const TestCase& test, const InputSpace& inputs,
                    const Comparison& comparison,
                    const std::function<Run(const TestCase&)>& run_alone, const Deadline& deadline);

}  // namespace lockstep
