#pragma once

#include "fuzz/stress/investigation.hpp"
#include "suite/package/package.hpp"
#include "suite/summary.hpp"

namespace lockstep {

inline constexpr std::size_t max_suite_tests = 60;

struct Subtask {
  /// Empty for the whole of a problem that has none.
  std::string name;
  int points = 0;
  std::shared_ptr<const gen::Format> format;
  std::map<std::string, gen::Recipe> adversaries;
};

struct SuiteRequest {
  std::vector<Subtask> subtasks;
  /// With any, the suite is a small one that rejects them all.
  std::vector<Program> wrong;
  /// Keeps the other tests too.
  bool keeps_all = false;
  /// For each of those that the first candidates do not reject.
  Seconds search_time{30};
  /// All but the tests and the wrong solutions.
  Package package;
  Layout layout = Layout::plain;
  /// An absolute path.
  fs::path folder;
};

/// Requires a problem with a format. Writes the whole suite or nothing.
SuiteSummary write_suite(const Investigation& investigation, SuiteRequest request);

/// A program's source under a name that every judge takes. Nothing for a command line.
std::optional<SourceFile> source_file(const Program& program);

}  // namespace lockstep
