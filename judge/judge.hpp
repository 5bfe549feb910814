#pragma once

#include "judge/oracle.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// How to run a program on a test.
struct Attempt {
  Build build = Build::plain;
  bool fresh = false;
  /// In place of the time limit.
  std::optional<Seconds> time;
  /// How long the reference may take.
  Seconds patience{4};
  std::function<bool()> is_cancelled;
};

struct Judgement {
  Verdict verdict = Verdict::ok;
  Build build = Build::plain;
  /// What is wrong, in a line.
  std::string detail;
  /// Whether the output was held to an answer.
  bool is_checked = false;
  Run run;

  bool is_failure() const { return verdict != Verdict::ok; }
  bool was_cancelled() const { return run.end == Run::End::cancelled; }
};

/// Gives verdicts for one problem, which must outlive it. Any worker may use it.
class Judge {
 public:
  explicit Judge(const Problem& problem) : problem_(problem), oracle_(problem) {}

  const Problem& problem() const { return problem_; }
  Oracle& oracle() { return oracle_; }

  /// Runs one build, which the program must have. Only the plain one can break a limit.
  Judgement judge(const Program& program, Test& test, const Attempt& attempt = {});
  /// If `plain` is a pass, runs the sanitized build, if any. Returns its failure, or else `plain`.
  Judgement also_sanitized(const Program& program, Test& test, Judgement plain,
                           Attempt attempt = {});

  /// The problem's, if it states one. Otherwise it is scaled to this machine and to the language.
  Seconds time_limit(const Program& program, const Test& test);

  /// Throws Error if a sample is rejected by the validator, or its answer by the reference.
  void check_samples();

 private:
  /// The yardstick's time on uniform input at full size, or 0.
  Seconds yardstick_time();
  void check_output(Test& test, const Attempt& attempt, Judgement& judgement);

  const Problem& problem_;
  Oracle oracle_;
  std::mutex yardstick_mutex_;
  std::optional<Seconds> yardstick_time_;
};

}  // namespace lockstep
