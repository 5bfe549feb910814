#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// What became of a solution's mutants. Those that are neither rejected nor undecided survive.
struct Hardening {
  std::string solution;
  std::size_t mutants = 0;
  std::size_t rejected = 0;
  std::size_t undecided = 0;
  std::size_t added_tests = 0;
};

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
  std::optional<Hardening> hardening;
  std::vector<std::string> warnings;
};

}  // namespace lockstep
