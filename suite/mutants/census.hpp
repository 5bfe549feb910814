#pragma once

#include "suite/mutants/brood.hpp"

namespace lockstep::mutants {

/// A suite's tests, smallest first. They are loaded a few at a time.
struct TestList {
  std::size_t count = 0;
  std::function<TestCase(std::size_t)> load;
};

/// What became of a brood on a suite.
struct Census {
  /// The first test that rejects each.
  std::map<std::size_t, std::size_t> rejected;
  /// They pass the suite, and fail on this input, whose answer is the solution's.
  std::map<std::size_t, TestCase> exposed;
  /// The others may well be right.
  std::size_t undecided = 0;
};

/// Runs the mutants on the tests, and then those that pass on a stream of other inputs, as far as
/// `is_wanted` takes them. Counts bound that stream, so the seed decides it.
Census take_census(const Context& context, Brood& brood, const TestList& tests,
                   const std::function<bool(const TestCase&)>& is_wanted);

}  // namespace lockstep::mutants
