#pragma once

#include "suite/mutants/brood.hpp"
#include "suite/shelf.hpp"
#include "suite/subtask.hpp"

namespace lockstep::mutants {

/// What became of a brood on a suite.
struct Census {
  /// A test that rejects each.
  std::map<std::size_t, Candidate*> rejected;
  /// They pass the suite, and fail on this input, whose answer is the solution's.
  std::map<std::size_t, TestCase> exposed;
  /// The others may well be right.
  std::size_t undecided = 0;
  /// The input on which those, played together, do the most work.
  std::optional<TestCase> costliest;
};

/// Runs the mutants on the tests, and then those that pass on a stream of other inputs that some
/// subtask allows. Counts bound that stream, so the seed decides it.
Census take_census(const Context& context, Brood& brood, std::vector<Candidate*> tests,
                   const std::vector<Subtask>& subtasks);

}  // namespace lockstep::mutants
