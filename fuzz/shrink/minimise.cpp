#include "fuzz/shrink/minimise.hpp"

#include "base/hash.hpp"
#include "fuzz/shrink/passes.hpp"
#include "gen/format/reader.hpp"
#include "judge/helpers.hpp"
#include "run/process/clock.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// Says whether a candidate fails as the finding did.
class Trial {
 public:
  Trial(Judge& judge, const Program& program, const Finding& finding, Seconds time)
      : judge_(judge),
        program_(program),
        finding_(finding),
        deadline_(time),
        // Enough runs that a failure as rare as the first would show nine times in ten.
        runs_(finding.is_flaky() ? std::clamp(5 * finding.runs / (2 * finding.failures), 3, 25)
                                 : 1) {}

  bool should_stop() const { return is_merely_slow_ || deadline_.has_passed(); }

  bool fails(Test& test) {
    if (validator_objection(judge_.problem(), test.text)) return false;
    const Attempt attempt{.build = finding_.judgement.build,
                          .time = time_for(test),
                          .is_cancelled = [this] { return deadline_.has_passed(); }};
    for (int run = 0; run < runs_; ++run) {
      Judgement judgement = judge_.judge(program_, test, attempt);
      if (judgement.verdict == finding_.judgement.verdict) {
        const std::scoped_lock lock(mutex_);
        // Only one large candidate is ever in question at a time.
        if (!test.is_small())
          std::erase_if(failures_,
                        [](const auto& entry) { return entry.second.run.output.size() > 4096; });
        failures_[hash_of(test.text)] = std::move(judgement);
        return true;
      }
      // Shrinking what is slow, and not stuck, only gives an input that is slow less surely.
      if (is_timeout() && !test.is_small() && judgement.run.cpu > *attempt.time / 4)
        is_merely_slow_ = true;
    }
    return false;
  }

  /// Requires that `fails` has just said so of the test.
  Suspect suspect(const Test& test) { return {test, failures_[hash_of(test.text)]}; }

 private:
  bool is_timeout() const { return finding_.judgement.verdict == Verdict::time_limit; }

  /// Waiting out the whole limit on every candidate that hangs would take minutes.
  Seconds time_for(const Test& test) const {
    const Seconds startup = Seconds(0.05) * std::min(program_.allowance(), 6.0);
    if (!is_timeout())
      return std::min(judge_.problem().time_limit.value_or(forever),
                      4 * startup + 10 * finding_.judgement.run.cpu);
    const Seconds limit = judge_.time_limit(program_, finding_.test);
    const double share = test.extent.total / std::max(1.0, finding_.test.extent.total);
    return std::min(limit, startup + (finding_.test.is_small() ? Seconds(0) : 2 * share * limit));
  }

  Judge& judge_;
  const Program& program_;
  const Finding& finding_;
  Deadline deadline_;
  int runs_;
  std::atomic<bool> is_merely_slow_ = false;
  std::mutex mutex_;
  std::map<std::uint64_t, Judgement> failures_;
};

/// Goes by the kind of program and not by the clock, so that a seed gives the same result.
int cheap_tries(const Problem& problem, const Program& program, const Finding& finding) {
  const auto tries_of = [](const std::optional<Program>& each) {
    if (!each || each->plain().launch().command.empty()) return 2000;
    if (each->plain().has_fast_path()) return each->allowance() > 1 ? 300 : 2000;
    return each->allowance() > 2 ? 30 : 400;
  };
  const bool is_costly = finding.is_flaky() || finding.judgement.verdict >= Verdict::time_limit;
  return std::min({is_costly                                     ? 100
                   : finding.judgement.build == Build::sanitized ? 300
                                                                 : 2000,
                   tries_of(program), tries_of(problem.reference), tries_of(problem.checker),
                   tries_of(problem.validator)});
}

/// The shortest failing input among some more of the generator's.
std::optional<Test> shortest_generated(const Problem& problem, const Finding& finding, Trial& trial,
                                       std::size_t seeds, int workers) {
  std::mutex mutex;
  std::optional<Test> best;
  const auto is_shorter = [&](const Test& test) {
    const std::string& other = best ? best->text : finding.test.text;
    return std::pair(test.text.size(), std::string_view(test.text)) <
           std::pair(other.size(), std::string_view(other));
  };
  for_each_index(seeds, workers, [&](std::size_t i) {
    auto test =
        trial.should_stop() ? std::nullopt : run_generator(problem, finding.test.seed + i + 1);
    std::unique_lock lock(mutex);
    if (!test || !is_shorter(*test)) return;
    lock.unlock();
    if (!trial.fails(*test)) return;
    lock.lock();
    if (is_shorter(*test)) best = std::move(test);
  });
  return best;
}

}  // namespace

Finding minimise(Judge& judge, const Program& program, const Finding& finding, Seconds time,
                 int workers, Progress& progress) {
  // What was seen once and never again cannot be told from a pass.
  if (finding.is_flaky() && finding.failures == 1) return finding;
  const Problem& problem = judge.problem();
  std::optional<Suspect> best;
  std::vector<ShrinkStep> steps;
  bool is_minimal = false;
  if (problem.format) {
    Trial trial(judge, program, finding, time);
    const auto on_gain = [&](const Test& test, const ShrinkStep& step) {
      best = trial.suspect(test);
      if (!steps.empty() && steps.back().pass == step.pass) steps.pop_back();
      steps.push_back(step);
      progress.status(fmt::format("{}: shrinking, now {}", program.name(),
                                  describe(problem.format.get(), test.extent)));
    };
    Shrinker shrinker(
        *problem.format, gen::read(*problem.format, finding.test.text),
        {[&](Test& test) { return trial.fails(test); }, [&] { return trial.should_stop(); },
         on_gain, cheap_tries(problem, program, finding), workers});
    run_workers(1, [&] { is_minimal = shrink(shrinker, finding.test.recipe, finding.test.seed); });
  } else if (problem.generator) {
    Trial trial(judge, program, finding, std::min(time, Seconds(3)));
    const auto shortest = shortest_generated(problem, finding, trial,
                                             cheap_tries(problem, program, finding) / 4, workers);
    if (shortest) best = trial.suspect(*shortest);
  }

  Finding result = finding;
  if (best) {
    std::optional<Finding> confirmed = confirm(judge, program, std::move(*best));
    if (!confirmed) return result;
    confirmed->test.origin = finding.test.origin;
    result = std::move(*confirmed);
  }
  result.original = finding.original;
  result.steps = std::move(steps);
  result.is_minimal = is_minimal && !finding.is_flaky();
  return result;
}

}  // namespace lockstep
