#include "fuzz/bench/measure.hpp"

#include "fuzz/bench/inputs.hpp"
#include "fuzz/worst/meter.hpp"
#include "fuzz/worst/worst.hpp"
#include "gen/recipe/sizes.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

constexpr std::size_t growth_sizes = 3;

/// Takes one program's measurement on one input.
class Heat {
 public:
  Heat(Contender& contender, TestCase test, Measurement& result)
      : contender_(contender),
        context_(contender.context),
        program_(contender.outcome.program),
        test_(std::move(test)),
        result_(result) {}

  /// Does nothing once the program has failed.
  void time_once(const Aftermath& aftermath) {
    if (result_.verdict != Verdict::ok) return;
    const Judgement judgement = judge(test_, aftermath);
    if (judgement.is_failure()) return;
    const bool is_first = result_.seconds.empty();
    result_.seconds.values.push_back(judgement.run.cpu.count());
    result_.peak_bytes = std::max(result_.peak_bytes, judgement.run.peak_bytes);
    result_.is_checked |= judgement.is_checked;
    if (is_first && !judgement.is_checked) judge_smaller(aftermath);
  }

  void count_once() {
    if (const auto blocks = count()) result_.blocks.values.push_back(*blocks);
  }

  /// Nothing if the program has no traced build, or if that does not get to its end.
  std::optional<double> count() const {
    const Runner* const traced = program_.runner(Build::traced);
    if (traced == nullptr || !result_.is_sound()) return std::nullopt;
    const Run run = traced->run({.input = test_.text, .time = room(), .deadline = context_.stop});
    if (!run.succeeded()) return std::nullopt;
    double blocks = 0;
    for (const auto& block : run.trace->blocks) blocks += block.count;
    return blocks;
  }

  /// From the largest three sizes that the program gets through, each four times the last.
  void fit_growth() {
    if (!test_.recipe || result_.seconds.empty()) return;
    Meter meter(context_, program_);
    const gen::Value limit = gen::largest_size(context_.problem.format());
    const bool is_sound = result_.is_sound();
    std::vector<GrowthPoint> points;
    if (!result_.blocks.empty()) points.push_back({limit, result_.blocks.median()});
    for (gen::Value scale = is_sound && points.empty() ? limit : limit / 4;
         scale >= 2 && points.size() < growth_sizes; scale /= 4) {
      const auto cost =
          meter.measure(*test_.recipe, scale, test_.seed, is_sound ? room() : Budget::growth_run);
      // A clock cannot tell apart what takes no longer than starting up.
      if (cost && !meter.counts_blocks() && cost->cpu < Budget::brisk_case) break;
      if (cost && !cost->was_cut_short) points.push_back({scale, cost->work});
    }
    if (points.size() == growth_sizes)
      result_.exponent = fitted_exponent(points, &GrowthPoint::worst);
  }

 private:
  Seconds room() const {
    return Budget::measuring_time + Budget::counting_slowdown * Seconds(result_.seconds.most());
  }

  /// A failure becomes the result, unless it does not stand up.
  Judgement judge(TestCase& test, const Aftermath& aftermath) {
    Outcome& outcome = contender_.outcome;
    Judgement judgement = context_.trial().run(
        program_, test,
        {.fresh = true, .patience = Budget::cross_check_patience, .deadline = context_.stop});
    outcome.tally.add("timed", test, judgement);
    if (!judgement.is_failure()) return judgement;
    // What breaks a limit is wanted at full size.
    const Aftermath fitting{
        aftermath.store, is_a_limit(judgement.verdict) ? Seconds::zero() : aftermath.shrink_time};
    if (!contender_.is_baseline && outcome.findings.empty() &&
        !pursue(context_, fitting, {test, judgement}, outcome))
      return judgement;
    result_ = {.verdict = judgement.verdict};
    if (judgement.verdict == Verdict::time_limit)
      result_.seconds.values = {judgement.run.cpu.count()};
    return judgement;
  }

  /// Where nobody can answer at full size, a brute force may still know the same recipe's answer.
  void judge_smaller(const Aftermath& aftermath) {
    if (!test_.recipe) return;
    auto smaller = context_.inputs().draw(
        gen::at_scale(context_.problem.format(), *test_.recipe, Budget::bench_checked_size),
        test_.seed, context_.stop);
    if (!smaller) return;
    smaller->origin = "a smaller form of " + test_.origin;
    judge(*smaller, aftermath);
  }

  Contender& contender_;
  const Context& context_;
  const Program& program_;
  TestCase test_;
  Measurement& result_;
};

void measure_input(std::span<Contender> contenders, std::size_t index, int rounds,
                   const Aftermath& aftermath, Benchmark& benchmark) {
  const Context& context = contenders[0].context;
  const BenchInput& input = benchmark.inputs[index];
  context.progress.status(
      fmt::format("timing input {} of {}: {}", index + 1, benchmark.inputs.size(), input.name));
  const TestCase test = make_again(context, input);
  std::vector<Heat> heats;
  for (std::size_t i = 0; i < contenders.size(); ++i)
    heats.emplace_back(contenders[i], test, benchmark.series[i].measurements[index]);
  for (int round = 0; round < rounds; ++round) {
    // Each round has another program go first.
    for (std::size_t i = 0; i < heats.size(); ++i)
      heats[(i + round) % heats.size()].time_once(aftermath);
  }
  for (Heat& heat : heats) {
    heat.count_once();
    heat.fit_growth();
  }
}

/// A program that seeds itself from the clock has counts with a spread, like times. One more count
/// of the first input, now that the clock has moved on, tells whether this is one.
void recount_if_random(Contender& contender, int rounds, const std::vector<BenchInput>& inputs,
                       Series& series) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Measurement& result = series.measurements[i];
    if (result.blocks.empty()) continue;
    Heat heat(contender, make_again(contender.context, inputs[i]), result);
    const bool is_first_count = std::ranges::all_of(std::span(series.measurements).first(i),
                                                    &Samples::empty, &Measurement::blocks);
    if (is_first_count && heat.count() == result.blocks.values[0]) return;
    for (int round = 1; round < rounds; ++round) heat.count_once();
  }
}

}  // namespace

void measure_side_by_side(std::span<Contender> contenders, int rounds, const Aftermath& aftermath,
                          Benchmark& benchmark) {
  for (const Contender& each : contenders) {
    benchmark.series.push_back({each.outcome.program.name(),
                                std::vector<Measurement>(benchmark.inputs.size()),
                                each.is_baseline});
  }
  run_workers(1, [&] {
    for (std::size_t i = 0; i < benchmark.inputs.size(); ++i)
      measure_input(contenders, i, rounds, aftermath, benchmark);
    for (std::size_t i = 0; i < contenders.size(); ++i)
      recount_if_random(contenders[i], rounds, benchmark.inputs, benchmark.series[i]);
  });
}

}  // namespace lockstep
