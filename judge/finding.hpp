#pragma once

#include "judge/problem.hpp"
#include "run/toolchain/source_lines.hpp"

namespace lockstep {

/// A failure that was seen once.
struct Suspect {
  TestCase test;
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
  TestCase test;
  Judgement judgement;
  /// Of how many runs on this input, how many failed so.
  int runs = 0;
  int failures = 0;

  /// The input that first failed, and the way down from it.
  Extent original;
  std::vector<ShrinkStep> steps;
  /// Every smaller input was tried.
  bool is_minimal = false;

  std::optional<SourceLine> line;
  std::vector<std::string> notes;
  fs::path saved;
  /// For a machine: the code that makes this case a regression test.
  std::string regression_test;

  /// What the output was held to, if to anything.
  std::optional<std::string_view> expected() const {
    if (judgement.expected) return *judgement.expected;
    return test.answer ? std::optional<std::string_view>(test.answer->text) : std::nullopt;
  }
  bool is_flaky() const { return failures < runs; }
};

/// Puts the suspect's judges on trial, which throws BrokenHelper if they fail, and runs it again in
/// fresh processes. Nothing else may be running. Returns nothing if a busy machine or a fork server
/// was to blame, and in the second case that server is switched off.
std::optional<Finding> confirm(const Problem& problem, const Program& program, Suspect suspect,
                               const Deadline& deadline);

/// For confirming and explaining: until Ctrl-C, or if that has come already, for a moment more.
inline Deadline wrap_up(const std::stop_token& stop) {
  return stop.stop_requested() ? Deadline({}, Budget::wrap_up_time) : Deadline(stop);
}

/// Adds what helps to mend it: the expected output, the line at fault, likely causes.
void explain(const Problem& problem, const Program& program, Finding& finding,
             const Deadline& deadline);

}  // namespace lockstep
