// Random input often has one dull answer, such as -1 or NO. The cases that matter have another, or
// lie where it changes.
#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// Equal for answers that say the same: the token that makes up nearly all of it, or else a hash.
std::string answer_class(std::string_view answer);

/// Two answered cases that differ in little, and in whether their answer is of some class.
struct Step {
  TestCase inside;
  TestCase outside;
};

/// Bisects between a case whose answer is of some class and one whose answer is not, for as long as
/// the cases between them are legal and can be answered. Requires inputs that follow recipes.
Step narrow_step(const Context& context, Step step, Random& random, Seconds patience,
                 const Deadline& deadline);

}  // namespace lockstep
