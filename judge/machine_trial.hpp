// A machine draws, runs and shrinks its own cases, with the engine of lockstep/machine.hpp. This is
// the tool's side of the exchange that lockstep/machine/driven.hpp describes.
#pragma once

#include "judge/trial.hpp"
#include "run/toolchain/source_lines.hpp"

namespace lockstep {

/// What the engine says of one job.
struct MachineReport {
  /// The failing case, if the judgement is a failure. Its answer is the expected value.
  TestCase test;
  Judgement judgement;
  std::optional<SourceLine> line;
  /// It failed after other cases in the same process, but passes alone.
  bool needs_history = false;
  std::string regression_test;

  std::uint64_t cases = 0;
  std::uint64_t operations = 0;
  Extent longest;
  Words never_run;
  /// For a pass, why it shows nothing, if so.
  std::optional<std::string> missing_evidence;
};

/// A case is a list of operations, a line for each, and the machine is its own judge.
class MachineTrial : public Trial {
 public:
  /// `operation_time` is what one operation may take, if not the usual.
  MachineTrial(std::shared_ptr<TimeLimit> time_limit, std::optional<Seconds> operation_time)
      : Trial(std::move(time_limit)),
        operation_time_(operation_time.value_or(Budget::operation_time)) {}

  /// Gives the engine a job: its flags, and for a replay, the case. `time` is what the flags allow
  /// it. Throws IllegalInput for a case that is not this machine's, and Error if the engine fails.
  MachineReport ask(const Program& program, Build build, const std::string& flags,
                    std::string_view input, Seconds time, const Deadline& deadline) const;

  Judgement run(const Program& program, TestCase& test, const Attempt& attempt) override;
  void answer(TestCase& /*test*/, Seconds /*patience*/, const Deadline& /*deadline*/) override {}
  void audit(TestCase& /*test*/, const Run* /*rejected*/, const Deadline& /*deadline*/) override {}
  std::optional<std::string> missing_evidence(const Tally& tally) const override;
  std::vector<Program> helpers() const override { return {}; }

 private:
  Seconds operation_time_;
};

/// Makes a machine take its jobs from the tool, with leaks checked unless that is switched off.
void prepare_machine(Source& source, RunSettings& settings, std::optional<bool> check_leaks);

/// The size of a machine's case with so many operations.
Extent extent_in_operations(std::uint64_t count);

}  // namespace lockstep
