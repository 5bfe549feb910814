#pragma once

#include "fuzz/stress/store.hpp"
#include "judge/context.hpp"

namespace lockstep {

/// All that became of one program.
struct Outcome {
  Program program;
  Tally tally;
  Seconds search_time{};
  std::vector<Finding> findings;
  /// With no finding, why the program cannot be called ok either.
  std::optional<std::string> missing_evidence;
  /// It was slow to run or to answer, so the time sufficed for only a few cases.
  bool is_thin = false;
  /// Only for a machine, whose cases are measured in operations: how many it ran.
  std::optional<std::uint64_t> operations;
  /// Those of its operations that were skipped every time.
  Words never_run;
  /// Filled only on request.
  std::optional<std::vector<SourceLine>> unreached;

  Verdict verdict() const { return findings.empty() ? Verdict::ok : findings[0].judgement.verdict; }
};

/// What is done with a failure, besides confirming and explaining it.
struct Aftermath {
  /// Null to save nothing.
  const Store* store = nullptr;
  /// Zero leaves inputs as they are.
  Seconds shrink_time{};
};

/// Confirms, saves, shrinks and explains it, and adds it to the findings. False if it does not
/// stand up. Nothing else may be running.
bool pursue(const Context& context, const Aftermath& aftermath, Suspect suspect, Outcome& outcome);

}  // namespace lockstep
