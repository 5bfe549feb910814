#pragma once

#include "judge/oracle.hpp"
#include "judge/trial.hpp"

namespace lockstep {

/// What joins a program to the interactor, as its RunSettings::partner.
std::shared_ptr<const Partner> as_partner(const Helper& interactor, Seconds time_limit);

/// The case is the secret of an interactor, which talks to the program and gives the verdict. The
/// side that fails first is blamed. A checker, if there is one, then judges the interactor's result
/// file. A reference is not needed; if there is one, a failure stands only where it succeeds.
class InteractiveTrial : public Trial {
 public:
  InteractiveTrial(Helper interactor, Judges judges, std::shared_ptr<TimeLimit> time_limit)
      : Trial(std::move(time_limit)),
        interactor_(std::move(interactor)),
        judges_(std::move(judges)) {}

  Judgement run(const Program& program, TestCase& test, const Attempt& attempt) override;
  void answer(TestCase& test, Seconds patience, const Deadline& deadline) override;
  void audit(TestCase& test, const Run* rejected, const Deadline& deadline) override;
  bool compares_outputs() const override { return false; }
  std::optional<std::string> doubt() const override;
  std::optional<std::string> missing_evidence(const Tally& tally) const override;
  std::vector<Program> helpers() const override;

 private:
  /// The interactor's word on a program that did not fail before it.
  std::optional<std::string> objection(const TestCase& test, const Run& run);
  std::optional<std::string> checkers_objection(TestCase& test, const Run& partner,
                                                const Deadline& deadline);
  /// Why both sides waited. Throws BrokenHelper if that was the interactor's fault.
  std::string cause_of_stall(const TestCase& test, const Run& run, const Deadline& deadline) const;
  /// Whether the judges would have noticed other words than these, which passed.
  bool notices_damage(TestCase& test, const Run& run, const Deadline& deadline);
  bool accepts_record(TestCase& test, std::string_view words, const Deadline& deadline);
  /// The interactor alone, reading a record of what a program said.
  Job monologue(const TestCase& test, std::string_view words, const Deadline& deadline) const;
  /// The result file of the reference's dialogue. Nothing if there is no reference.
  std::optional<std::string> references_result(const TestCase& test, const Deadline& deadline);

  Helper interactor_;
  Judges judges_;
  std::atomic<bool> can_say_no_ = false;
  std::atomic<bool> has_accepted_ = false;
  std::atomic<bool> accepts_silence_ = false;
  /// It has been seen to read to the end of its input, and then accept.
  std::atomic<bool> reads_to_the_end_ = false;
};

}  // namespace lockstep
