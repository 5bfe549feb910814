#include "fuzz/shrink/minimise.hpp"

#include "fuzz/shrink/draw_shrinker.hpp"
#include "fuzz/shrink/passes.hpp"
#include "gen/format/reader.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// Says whether a candidate fails as the finding did.
class Reproducer {
 public:
  Reproducer(const Context& context, const Program& program, const Finding& finding, Seconds time)
      : context_(context),
        program_(program),
        finding_(finding),
        deadline_(context.stop, time),
        // Enough runs that a failure as rare as the first would show nine times in ten.
        runs_(finding.is_flaky() ? std::clamp(5 * finding.runs / (2 * finding.failures), 3, 25)
                                 : 1) {}

  const Deadline& deadline() const { return deadline_; }
  bool should_stop() const { return is_merely_slow_ || deadline_.has_passed(); }
  /// Whether each candidate that passed would have been caught, had it failed.
  bool is_conclusive() const { return runs_ == 1 && !has_passed_unchecked_; }

  bool fails(TestCase& test) {
    try {
      return !context_.inputs().vet(test, deadline_) && failure(test, runs_, deadline_);
    } catch (const Cancelled&) {
      return false;
    }
  }

  /// A case that `fails`, with the evidence. Keeping that for every candidate would fill the
  /// memory.
  std::optional<Suspect> suspect(TestCase test, const Deadline& deadline) {
    auto judgement = failure(test, 4 * runs_, deadline);
    return judgement ? std::optional(Suspect{std::move(test), std::move(*judgement)})
                     : std::nullopt;
  }

 private:
  Verdict verdict() const { return finding_.judgement.verdict; }

  std::optional<Judgement> failure(TestCase& test, int runs, const Deadline& deadline) {
    const Attempt attempt{
        .build = finding_.judgement.build, .time = time_for(test, deadline), .deadline = deadline};
    for (int run = 0; run < runs; ++run) {
      Judgement judgement = context_.trial().run(program_, test, attempt);
      if (judgement.verdict == verdict()) return judgement;
      const bool is_unanswered = verdict() == Verdict::wrong_answer && !judgement.is_failure() &&
                                 !judgement.is_checked && !test.answer;
      if (is_unanswered || judgement.verdict == Verdict::time_limit) has_passed_unchecked_ = true;
      // Shrinking what is slow, and not stuck, only gives an input that is slow less surely.
      if (verdict() == Verdict::time_limit && !test.is_cheap() &&
          judgement.run.cpu > *attempt.time / 4)
        is_merely_slow_ = true;
    }
    return std::nullopt;
  }

  /// Waiting out the whole limit on every candidate that hangs would take minutes.
  Seconds time_for(const TestCase& test, const Deadline& deadline) const {
    TimeLimit& time_limit = context_.trial().time_limit();
    const Seconds hang = Budget::hang_time * std::min(program_.allowance(), 6.0);
    if (verdict() != Verdict::time_limit)
      return std::min(time_limit.stated().value_or(forever),
                      4 * hang + 10 * finding_.judgement.run.cpu);
    const Seconds limit = time_limit.of(program_, finding_.test, deadline);
    const double share = finding_.test.is_cheap()
                             ? 0
                             : test.extent.total / std::max(1.0, finding_.test.extent.total);
    return std::min(limit, hang + 2 * share * limit);
  }

  const Context& context_;
  const Program& program_;
  const Finding& finding_;
  Deadline deadline_;
  int runs_;
  std::atomic<bool> is_merely_slow_ = false;
  std::atomic<bool> has_passed_unchecked_ = false;
};

int cheap_tries(const Context& context, const Program& program, const Finding& finding) {
  const bool is_costly = finding.is_flaky() || is_a_limit(finding.judgement.verdict);
  const int most = is_costly                                     ? 100
                   : finding.judgement.build == Build::sanitized ? 300
                                                                 : Budget::cheap_runs;
  return std::min({most, program.cheap_runs(), context.problem.cheap_runs()});
}

/// A smaller case, if one was found, and how it was reached.
struct Descent {
  std::optional<TestCase> best;
  std::vector<ShrinkStep> steps;
  bool tried_all = false;
  bool has_missed_draws = false;
};

ShrinkOptions options_for(const Context& context, const Program& program, const Finding& finding,
                          Reproducer& reproducer, Descent& descent) {
  const auto on_gain = [&](const TestCase& test, const ShrinkStep& step) {
    descent.best = test;
    if (!descent.steps.empty() && descent.steps.back().pass == step.pass) descent.steps.pop_back();
    descent.steps.push_back(step);
    context.progress.status(fmt::format("{}: shrinking, now {}", program.name(),
                                        context.inputs().describe(test.extent)));
  };
  return {.fails = [&](TestCase& test) { return reproducer.fails(test); },
          .should_stop = [&] { return reproducer.should_stop(); },
          .on_gain = on_gain,
          .cheap_tries = cheap_tries(context, program, finding),
          .workers = context.workers};
}

/// Returns whether every smaller case was tried.
bool shrink_cells(const gen::Format& format, const TestCase& failing,
                  const ShrinkOptions& options) {
  Shrinker shrinker(format, gen::read(format, failing.cells_text()), options);
  return shrink(shrinker, failing.recipe, failing.seed);
}

/// For a generator whose draws cannot be caught.
void draw_shorter(const InputSpace& inputs, TestCase best, const ShrinkOptions& options,
                  const Deadline& deadline) {
  const std::uint64_t first_seed = best.seed + 1;
  for (int i = 0; i < options.cheap_tries / 4 && !options.should_stop(); ++i) {
    TestCase test = inputs.propose({}, first_seed + i, deadline);
    if (test.text.size() >= best.cells_text().size() || !options.fails(test)) continue;
    best = std::move(test);
    options.on_gain(
        best, {"draw again", best.extent.total, best.text.size(), static_cast<std::uint64_t>(i)});
  }
}

Descent descend(const Context& context, const Program& program, const Finding& finding,
                Reproducer& reproducer) {
  const InputSpace& inputs = context.inputs();
  const Deadline& deadline = reproducer.deadline();
  Descent descent;
  const ShrinkOptions options = options_for(context, program, finding, reproducer, descent);
  TestCase failing = finding.test;
  try {
    // Pinned, so that this thread shares a core with its fork servers.
    run_workers(1, [&] {
      if (!failing.extent.is_in_bytes) {
        descent.tried_all = shrink_cells(*inputs.format(), failing, options);
      } else if (failing.draws = inputs.draws_of(failing, deadline); failing.draws) {
        shrink_draws(inputs, failing, options, deadline);
      } else if (failing.seed != 0) {
        descent.has_missed_draws = true;
        draw_shorter(inputs, failing, options, deadline.within(Budget::redrawing_time));
      }
    });
  } catch (const Cancelled&) {
    return descent;
  }
  return descent;
}

}  // namespace

Finding minimise(const Context& context, const Program& program, const Finding& finding,
                 Seconds time) {
  // What was seen once and never again cannot be told from a pass.
  if (finding.is_flaky() && finding.failures == 1) return finding;
  const Runner& runner = *program.runner(finding.judgement.build);
  const bool had_fork_server = runner.has_fork_server();
  Reproducer reproducer(context, program, finding, time);
  Descent descent = descend(context, program, finding, reproducer);
  std::optional<Finding> result = finding;
  try {
    if (descent.best) {
      const Deadline deadline = wrap_up(context.stop);
      auto suspect = reproducer.suspect(std::move(*descent.best), deadline);
      result =
          suspect ? confirm(context.problem, program, std::move(*suspect), deadline) : std::nullopt;
    }
  } catch (const Cancelled&) {
    return finding;
  }
  if (!result) {
    // Only the fork server fails on it, so fresh processes get what time is left.
    const bool was_misled = had_fork_server && !runner.has_fork_server();
    return was_misled ? minimise(context, program, finding, reproducer.deadline().left()) : finding;
  }
  result->test.origin = finding.test.origin;
  result->original = finding.original;
  result->steps = std::move(descent.steps);
  result->is_minimal = descent.tried_all && reproducer.is_conclusive();
  if (descent.has_missed_draws) {
    result->notes.emplace_back(
        "not all of the generator's randomness could be recorded, so this is only the shortest "
        "failure that it "
        "happened to make; with --input-format FILE, it is shrunk");
  }
  return *result;
}

}  // namespace lockstep
