#pragma once

#include "judge/context.hpp"
#include "suite/package/package.hpp"
#include "suite/subtask.hpp"
#include "suite/summary.hpp"

namespace lockstep {

inline constexpr std::size_t max_suite_tests = 60;

struct SuiteRequest {
  std::vector<Subtask> subtasks;
  /// These must pass every test, and are shipped as accepted.
  std::vector<Program> right;
  /// These are shipped as accepted if they keep to the limits.
  std::vector<Program> right_but_maybe_slow;
  /// With any, the suite is a small one that rejects them all.
  std::vector<Program> wrong;
  /// Keeps the other tests too.
  bool keeps_all = false;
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
