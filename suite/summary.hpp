#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// What there is to tell of a suite that was written.
struct SuiteSummary {
  struct Row {
    std::string name;
    std::string sizes;
    /// One for each of `programs`.
    std::vector<Verdict> verdicts;
  };

  fs::path folder;
  /// The wrong solutions, and those of them that pass every test.
  std::vector<std::string> programs;
  std::vector<std::string> survivors;
  std::vector<Row> tests;
  std::vector<std::string> warnings;
};

}  // namespace lockstep
