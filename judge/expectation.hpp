#pragma once

#include <set>

#include "judge/verdict.hpp"

namespace lockstep {

/// What a solution is meant to get on a suite. By default, `ok` throughout.
struct Expectation {
  /// Every test's verdict is `ok` or one of these.
  std::set<Verdict> permitted;
  /// Some test's verdict is one of these, if there are any.
  std::set<Verdict> required;
  /// The subtasks that it must pass. It must fail the others.
  std::optional<Words> passes;

  static Expectation of(const std::set<Verdict>& failures) { return {failures, failures}; }
  static Expectation rejected() {
    using enum Verdict;
    return of({wrong_answer, runtime_error, time_limit, memory_limit, output_limit});
  }

  bool is_right() const { return permitted.empty(); }
};

}  // namespace lockstep
