#pragma once

#include "judge/judge.hpp"
#include "run/toolchain/source_lines.hpp"

namespace lockstep {

/// A failure that was seen once.
struct Suspect {
  Test test;
  Judgement judgement;
};

/// One gain of the shrinker.
struct ShrinkStep {
  std::string pass;
  double size = 0;
  std::size_t bytes = 0;
  std::uint64_t tries = 0;
};

/// A failure that stood up to `confirm`.
struct Finding {
  Test test;
  Judgement judgement;
  /// Of how many runs on this input, how many failed so.
  int runs = 0;
  int failures = 0;

  /// The input that first failed, and the way down from it.
  Extent original;
  std::vector<ShrinkStep> steps;
  /// Every smaller input was tried.
  bool is_minimal = false;

  /// For a wrong answer that no checker judged.
  std::optional<Difference> difference;
  std::optional<SourceLine> line;
  std::vector<std::string> notes;
  fs::path saved;

  bool is_flaky() const { return failures < runs; }
};

/// Runs a suspect again in fresh processes; nothing else may be running. Nothing if a busy machine
/// or the fork server was to blame, and in the second case the fork server is switched off.
std::optional<Finding> confirm(Judge& judge, const Program& program, Suspect suspect);

/// Adds what helps to mend it: the expected output, the line at fault, likely causes. Throws
/// BrokenHelper if the checker or the reference turns out to be the one at fault.
void explain(Judge& judge, const Program& program, Finding& finding);

}  // namespace lockstep
