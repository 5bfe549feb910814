#include "judge/judge.hpp"

#include "judge/helpers.hpp"
#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

constexpr Seconds usual_limit{2};
/// A sound solution may be this many times slower than the yardstick, on its own worst input.
constexpr double yardstick_margin = 12;
/// How many times slower an instrumented build may be before it is given up on.
constexpr double instrumented_slowdown = 3;

Verdict verdict_of(const Run& run) {
  if (run.succeeded() || run.end == Run::End::cancelled) return Verdict::ok;
  if (run.end == Run::End::out_of_time) return Verdict::time_limit;
  if (run.end == Run::End::too_much_output) return Verdict::output_limit;
  return ran_out_of_memory(run) ? Verdict::memory_limit : Verdict::runtime_error;
}

/// Far below the limits. Problems whose limits are small themselves have no such inputs.
bool is_easy(const Problem& problem, const Test& test) {
  const auto is_far_above = [&](const gen::Symbol* size) {
    return static_cast<double>(size->range.high) > 100 * test.extent.total;
  };
  return test.is_small() && problem.format &&
         std::ranges::any_of(problem.format->sizes(), is_far_above);
}

/// A sanitized run that ends badly with no report may be the sanitizer's own trouble. So may a
/// stack overflow, as its frames are large, unless the input is easy.
void reinterpret_sanitized(Judgement& judgement, bool is_easy) {
  const std::string& errors = judgement.run.errors;
  const bool crashed = judgement.verdict == Verdict::runtime_error;
  if (const auto summary = sanitizer_summary(errors);
      summary && crashed && (is_easy || !summary->starts_with("stack-overflow"))) {
    judgement.verdict = Verdict::sanitizer;
    judgement.detail = *summary;
  } else if (!crashed || judgement.run.end != Run::End::exited ||
             errors.find("Sanitizer") != std::string::npos ||
             errors.find("ASan") != std::string::npos) {
    judgement.verdict = Verdict::ok;
  }
}

}  // namespace

Judgement Judge::judge(const Program& program, Test& test, const Attempt& attempt) {
  const bool is_plain = attempt.build == Build::plain;
  const auto limit = [&] { return attempt.time ? *attempt.time : time_limit(program, test); };
  const double slack = is_plain ? 1 : instrumented_slowdown;
  const Subject& subject = is_plain ? program.plain() : *program.subject(attempt.build);
  Judgement judgement{
      .build = attempt.build,
      .run =
          subject.run({.input = test.text,
                       .time = slack * (attempt.time ? *attempt.time
                                                     : problem_.time_limit.value_or(usual_limit)),
                       .longer_time = [&] { return slack * limit(); },
                       .fresh = attempt.fresh,
                       .is_cancelled = attempt.is_cancelled})};
  if (judgement.run.succeeded()) {
    check_output(test, attempt, judgement);
    return judgement;
  }
  judgement.verdict = verdict_of(judgement.run);
  judgement.detail = judgement.run.ending();
  if (judgement.verdict == Verdict::time_limit) {
    judgement.detail += fmt::format("; the limit is {:.3g} s", limit().count());
  } else if (judgement.verdict == Verdict::memory_limit) {
    judgement.detail +=
        fmt::format("; the limit is {} MiB", program.settings().limits.memory_bytes / mebibyte);
  }
  if (attempt.build == Build::sanitized) reinterpret_sanitized(judgement, is_easy(problem_, test));
  return judgement;
}

void Judge::check_output(Test& test, const Attempt& attempt, Judgement& judgement) {
  const std::string& output = judgement.run.output;
  oracle_.answer(test, attempt.patience, attempt.is_cancelled);
  std::optional<std::string> objection;
  if (test.answer) {
    objection = oracle_.objection(test, output);
  } else if (problem_.checker && !problem_.reference && !problem_.trusted) {
    objection = checker_objection(problem_, test.text, output, output, false);
  } else {
    return;
  }
  judgement.is_checked = true;
  if (!objection) return;
  judgement.verdict = Verdict::wrong_answer;
  judgement.detail = problem_.checker ? "the checker says: " + *objection : *objection;
}

Judgement Judge::also_sanitized(const Program& program, Test& test, Judgement plain,
                                Attempt attempt) {
  if (!plain.run.succeeded() || plain.is_failure() || program.sanitized() == nullptr) return plain;
  attempt.build = Build::sanitized;
  Judgement sanitized = judge(program, test, attempt);
  return sanitized.is_failure() ? std::move(sanitized) : std::move(plain);
}

Seconds Judge::time_limit(const Program& program, const Test& test) {
  if (problem_.time_limit) return *problem_.time_limit;
  if (is_easy(problem_, test)) return usual_limit * std::min(program.allowance(), 2.0);
  return std::max(usual_limit * std::min(program.allowance(), 5.0),
                  yardstick_margin * program.allowance() * yardstick_time());
}

Seconds Judge::yardstick_time() {
  const std::scoped_lock lock(yardstick_mutex_);
  if (yardstick_time_) return *yardstick_time_;
  const auto& yardstick = problem_.yardstick ? problem_.yardstick : problem_.trusted;
  Seconds time{0};
  if (yardstick && problem_.format && !problem_.generator) {
    const Test full = make_test(*problem_.format, gen::Recipe{}, 0);
    if (!validator_objection(problem_, full.text)) {
      time = yardstick->plain().run({.input = full.text}).cpu / yardstick->allowance();
    }
  }
  return yardstick_time_.emplace(time);
}

void Judge::check_samples() {
  for (const Test& sample : problem_.samples) {
    if (const auto objection = validator_objection(problem_, sample.text)) {
      fail("the validator rejects the sample {}: {}", sample.origin, *objection);
    }
    Test unanswered = sample;
    unanswered.answer.reset();
    if (sample.answer) oracle_.answer(unanswered, Seconds(1));
    if (!unanswered.answer) continue;
    if (const auto objection = oracle_.objection(sample, *unanswered.answer)) {
      fail("the {} is wrong on the sample {}: {}",
           unanswered.is_answered_by_reference ? "reference" : "trusted program", sample.origin,
           *objection);
    }
  }
}

}  // namespace lockstep
