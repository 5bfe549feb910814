#pragma once

#include "judge/tally.hpp"
#include "judge/time_limit.hpp"

namespace lockstep {

/// How to run a program on a case.
struct Attempt {
  Build build = Build::plain;
  /// In a process of its own, and not a fork server's child.
  bool fresh = false;
  /// In place of the time limit.
  std::optional<Seconds> time;
  /// How long the reference may take.
  Seconds patience = Budget::full_patience;
  Deadline deadline;
  /// For the program's private folder.
  std::map<std::string, std::string_view> files;
};

/// One case and one program in, a verdict with its evidence out. Any worker may use it. Its methods
/// throw BrokenHelper if one of its judges fails, and Cancelled at the deadline.
///
/// BatchTrial is the kind for a program that reads all its input and prints an answer, and
/// InteractiveTrial for one that asks questions.
class Trial {
 public:
  explicit Trial(std::shared_ptr<TimeLimit> time_limit) : time_limit_(std::move(time_limit)) {}
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  /// Runs one build, which the program must have.
  virtual Judgement run(const Program& program, TestCase& test, const Attempt& attempt) = 0;
  /// Gives the case the answer that is to be shown or published, if anyone can find it.
  virtual void answer(TestCase& test, Seconds patience, const Deadline& deadline) = 0;
  /// Puts the judges of a case on trial themselves: before its answer is published, or with the
  /// `rejected` run, before a program is blamed. It may correct the answer.
  virtual void audit(TestCase& test, const Run* rejected, const Deadline& deadline) = 0;
  /// What a user may want to change about the judging, having seen this failure.
  virtual std::optional<std::string> advice(const TestCase& /*test*/,
                                            const Judgement& /*failure*/) const {
    return std::nullopt;
  }
  /// Whether outputs are held to a case's answer, and not judged as they come.
  virtual bool compares_outputs() const { return true; }
  /// Why the judges cannot be believed, going by all that they have said so far.
  virtual std::optional<std::string> doubt() const { return std::nullopt; }
  /// Why a program that passed all those cases cannot be called ok, if it cannot.
  virtual std::optional<std::string> missing_evidence(const Tally& tally) const = 0;
  virtual std::vector<Program> helpers() const = 0;

  /// If `plain` is a pass, runs the sanitized build, if any. Returns its failure, or else `plain`.
  Judgement also_sanitized(const Program& program, TestCase& test, Judgement plain,
                           Attempt attempt);
  TimeLimit& time_limit() const { return *time_limit_; }

 protected:
  /// The job that gives the program its time.
  Job job_for(const Program& program, const TestCase& test, const Attempt& attempt) const;
  /// The verdict on how a run ended, whatever it printed. The sanitized build breaks no limit.
  Judgement judge_ending(const Program& program, const TestCase& test, const Attempt& attempt,
                         Run run) const;

 private:
  std::shared_ptr<TimeLimit> time_limit_;
};

}  // namespace lockstep
