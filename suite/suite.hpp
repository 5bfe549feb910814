#pragma once

#include "judge/context.hpp"
#include "suite/package/package.hpp"
#include "suite/shelf.hpp"
#include "suite/solution.hpp"
#include "suite/subtask.hpp"
#include "suite/summary.hpp"

namespace lockstep {

inline constexpr std::size_t max_suite_tests = 60;

struct SuiteRequest {
  std::vector<Subtask> subtasks;
  /// They must pass every test, and are shipped as accepted. One that may be slow is left out if it
  /// is.
  std::vector<Solution> right;
  /// The suite should reject these.
  std::vector<Solution> wrong;
  /// Otherwise it is a small one that just rejects those.
  bool keeps_all = true;
  /// Added to those that are made.
  std::vector<StoredTest> given;
  bool with_constructions = true;
  /// The suite is hardened against this one's mutants.
  std::optional<Solution> mutated;
  std::size_t most_mutants = 0;
  /// For each wrong solution that the first candidates do not reject.
  Seconds search_time = Budget::search_time;
  /// With a group for each subtask, but no tests and no solutions.
  Package package;
  Layout layout = layouts()[0];
  /// An absolute path.
  fs::path folder;
};

/// Requires a problem with a format. Writes the whole suite or nothing.
SuiteSummary write_suite(const Context& context, SuiteRequest request);

}  // namespace lockstep
