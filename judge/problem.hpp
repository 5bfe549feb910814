#pragma once

#include <map>

#include "judge/trial.hpp"

namespace lockstep {

/// Which inputs are legal, and how a program is judged on one.
struct Problem {
  InputSpacePtr inputs;
  std::shared_ptr<Trial> trial;
  std::vector<TestCase> samples;
  /// Stored adversaries, by name.
  std::map<std::string, gen::Recipe> recipes;

  /// Requires that the inputs have one.
  const gen::Format& format() const { return *inputs->format(); }

  /// Those of the inputs, and those of the trial.
  std::vector<Program> helpers() const;
  /// The least Program::cheap_runs of those that run for each case.
  int cheap_runs() const;
  /// Throws Error if a sample is not legal, or if a judge gives another answer than the sample's.
  void check_samples(const Deadline& deadline) const;
};

}  // namespace lockstep
