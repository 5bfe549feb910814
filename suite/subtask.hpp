#pragma once

#include "judge/problem.hpp"

namespace lockstep {

struct Subtask {
  /// Empty for the whole of a problem that has none.
  std::string name;
  int points = 0;
  /// With the subtask's own inputs and adversaries.
  Problem problem;
};

/// The indices of those that allow a case of the whole problem.
std::vector<std::size_t> subtasks_of(const TestCase& test, const std::vector<Subtask>& subtasks,
                                     const Deadline& deadline);

/// The cases of `inner` that also fit another format.
InputSpacePtr narrowed_to(const InputSpacePtr& inner, std::shared_ptr<const gen::Format> format);

}  // namespace lockstep
