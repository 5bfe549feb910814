#pragma once

#include "fuzz/stress/store.hpp"
#include "judge/progress.hpp"
#include "judge/tally.hpp"

namespace lockstep {

/// All that became of one program.
struct Outcome {
  Program program;
  Tally tally;
  Seconds search_time{};
  std::vector<Finding> findings;
  /// Filled only on request.
  std::optional<std::vector<SourceLine>> unreached;

  Verdict verdict() const { return findings.empty() ? Verdict::ok : findings[0].judgement.verdict; }
};

/// What every way of testing a program needs, and what they all do with a failure.
struct Investigation {
  Judge& judge;
  Progress& progress;
  /// Null to save nothing.
  const Store* store = nullptr;
  std::uint64_t seed = 0;
  int workers = 1;
  /// Zero leaves inputs as they are.
  Seconds shrink_time{60};

  /// Confirms, saves, shrinks and explains it, and adds it to the findings. False if it does not
  /// stand up. Nothing else may be running.
  bool pursue(Suspect suspect, Outcome& outcome) const;
};

}  // namespace lockstep
