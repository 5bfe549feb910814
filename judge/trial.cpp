#include "judge/trial.hpp"

#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

Verdict verdict_of(const Run& run) {
  switch (run.end) {
    case Run::End::out_of_time: return Verdict::time_limit;
    case Run::End::out_of_memory: return Verdict::memory_limit;
    case Run::End::too_much_output: return Verdict::output_limit;
    default: return run.succeeded() ? Verdict::ok : Verdict::runtime_error;
  }
}

/// A sanitized run that ends badly with no report may be the sanitizer's own trouble. So may a
/// stack overflow, unless the case is easy.
void reinterpret_sanitized(Judgement& judgement, bool is_easy) {
  const Run& run = judgement.run;
  const bool crashed = judgement.verdict == Verdict::runtime_error;
  if (const auto summary = sanitizer_summary(run);
      summary && crashed && (is_easy || !Diagnosis{*summary}.is_stack_overflow())) {
    judgement.verdict = Verdict::sanitizer;
    judgement.detail = *summary;
  } else if (!crashed || run.end != Run::End::exited || run.says("Sanitizer") || run.says("ASan")) {
    judgement.verdict = Verdict::ok;
  }
}

}  // namespace

Judgement Trial::also_sanitized(const Program& program, TestCase& test, Judgement plain,
                                Attempt attempt) {
  if (plain.is_failure() || program.sanitized() == nullptr) return plain;
  attempt.build = Build::sanitized;
  Judgement sanitized = run(program, test, attempt);
  const bool counts = sanitized.verdict == Verdict::sanitizer ||
                      (sanitized.is_failure() && !moves_its_stack(program.source()));
  return counts ? std::move(sanitized) : std::move(plain);
}

Job Trial::job_for(const Program& program, const TestCase& test, const Attempt& attempt) const {
  const double slack = attempt.build == Build::plain ? 1 : Budget::instrumented_slowdown;
  Job job{.time = slack * attempt.time.value_or(time_limit_->least()),
          .fresh = attempt.fresh,
          .deadline = attempt.deadline,
          .files = attempt.files};
  if (!attempt.time)
    job.longer_time = [&, slack] {
      return slack * time_limit_->of(program, test, attempt.deadline);
    };
  return job;
}

Judgement Trial::judge_ending(const Program& program, const TestCase& test, const Attempt& attempt,
                              Run run) const {
  Judgement judgement{.verdict = verdict_of(run), .build = attempt.build, .run = std::move(run)};
  if (!judgement.is_failure()) return judgement;
  judgement.detail = judgement.run.ending();
  if (judgement.verdict == Verdict::time_limit) {
    const Seconds limit =
        attempt.time ? *attempt.time : time_limit_->of(program, test, attempt.deadline);
    judgement.detail += fmt::format("; the limit is {:.3g} s", limit.count());
  } else if (judgement.verdict == Verdict::memory_limit) {
    judgement.detail +=
        fmt::format("; the limit is {} MiB", program.settings().limits.memory_bytes / mebibyte);
  }
  if (attempt.build == Build::sanitized)
    reinterpret_sanitized(judgement, time_limit_->is_easy(test));
  return judgement;
}

}  // namespace lockstep
