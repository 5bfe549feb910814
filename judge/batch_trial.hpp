#pragma once

#include "judge/oracle.hpp"
#include "judge/trial.hpp"

namespace lockstep {

/// The program reads the case and prints an output, which is held to the answer.
class BatchTrial : public Trial {
 public:
  BatchTrial(Judges judges, InputSpacePtr inputs, std::shared_ptr<TimeLimit> time_limit)
      : Trial(std::move(time_limit)), oracle_(std::move(judges), std::move(inputs)) {}

  Judgement run(const Program& program, TestCase& test, const Attempt& attempt) override;
  void answer(TestCase& test, Seconds patience, const Deadline& deadline) override;
  void audit(TestCase& test, const Run* rejected, const Deadline& deadline) override;
  std::optional<std::string> advice(const TestCase& test, const Judgement& failure) const override;
  std::optional<std::string> doubt() const override;
  std::optional<std::string> missing_evidence(const Tally& tally) const override;
  std::vector<Program> helpers() const override;

 private:
  const Checker& checker() const { return oracle_.judges().checker; }

  /// Whether a wrong output would have been noticed, where this one passed.
  bool is_checked(const TestCase& test, const Submitted& output, const Deadline& deadline);

  Oracle oracle_;
  /// Its checker program has been seen to reject something.
  std::atomic<bool> checker_can_say_no_ = false;
};

}  // namespace lockstep
