#pragma once

#include "suite/shelf.hpp"
#include "suite/solution.hpp"
#include "suite/subtask.hpp"
#include "suite/verify/verification.hpp"

namespace lockstep {

struct VerifyRequest {
  std::vector<StoredTest> tests;
  /// At least one, whose name is empty if the problem has none.
  std::vector<Subtask> subtasks;
  std::vector<Solution> solutions;
  /// Whether a format or a validator says what is legal.
  bool knows_the_rules = false;
  /// Whether a reference or a trusted program that is not among the solutions can be asked.
  bool has_own_judge = false;
  bool has_checker = false;
  std::size_t most_mutants = 0;
  /// For each flawed solution that passes.
  Seconds search_time = Budget::search_time;
};

/// Throws Error if there is nothing to check the suite by.
Verification verify(const Context& context, const VerifyRequest& request);

}  // namespace lockstep
