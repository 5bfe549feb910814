#include "fuzz/worst/worst.hpp"

#include <cmath>

#include "fuzz/worst/meter.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"
#include "judge/helpers.hpp"
#include "run/process/clock.hpp"

namespace lockstep {
namespace {

/// The rest of the time goes to runs at full size.
constexpr double evolving_share = 0.65;

/// Drops the parts of a recipe that add nothing, so that what is left explains the cost.
gen::Recipe plainest(Meter& meter, gen::Recipe recipe, std::uint64_t seed,
                     const Deadline& deadline) {
  if (!meter.counts_blocks()) return recipe;
  const gen::Value scale = meter.fitting_scale(recipe, 4096);
  const auto cost_of = [&](const gen::Recipe& candidate) {
    return meter.measure(candidate, scale, seed, Seconds(0.5)).value_or(Cost{});
  };
  const Cost wanted = cost_of(recipe);
  for (bool changed = !wanted.was_cut_short; std::exchange(changed, false);) {
    for (gen::Recipe& plainer : gen::plainer_recipes(recipe)) {
      if (deadline.has_passed()) break;
      const Cost cost = cost_of(plainer);
      changed = cost.work >= 0.98 * wanted.work && cost.stack_bytes >= wanted.stack_bytes &&
                cost.cpu >= 0.7 * wanted.cpu;
      if (!changed) continue;
      recipe = std::move(plainer);
      break;
    }
  }
  return recipe;
}

void measure_growth(const Problem& problem, const Program& program, Meter& meter,
                    WorstCase& worst) {
  constexpr Seconds slow{0.25};
  const gen::Value limit = gen::largest_size(*problem.format);
  std::vector<gen::Value> scales;
  for (gen::Value scale = limit; scale >= 8 && scales.size() < 5; scale /= 4)
    scales.insert(scales.begin(), scale);
  std::multimap<double, std::uint64_t, std::greater<>> by_heat;
  for (const gen::Value scale : scales) {
    const auto cost = meter.measure(*worst.test.recipe, scale, worst.test.seed, 6 * slow);
    const auto usual = meter.measure({}, scale, worst.test.seed, 6 * slow);
    if (!cost || !usual) continue;
    by_heat.clear();
    // A return address is just past its call.
    for (const auto& [address, count] : cost->blocks) by_heat.emplace(count, address - 1);
    if (cost->was_cut_short || usual->was_cut_short) break;
    worst.growth.push_back({scale, cost->work, usual->work});
    if (cost->cpu > slow) break;
  }
  std::vector<std::uint64_t> addresses;
  for (const auto& [count, address] : by_heat) addresses.push_back(address);
  addresses.resize(std::min<std::size_t>(addresses.size(), 50));
  if (meter.counts_blocks()) {
    worst.hottest_line =
        own_line(program.source(), program.subject(Build::traced)->launch().command[0], addresses);
  }
}

}  // namespace

WorstCase find_worst(Judge& judge, const Program& program, EvolveOptions options, Tally& tally,
                     Progress& progress) {
  const Problem& problem = judge.problem();
  const Deadline deadline(options.time);
  options.time *= evolving_share;
  Shortlist shortlist = evolve(judge, program, options, progress);
  tally.count("search", shortlist.cases);
  Meter meter(problem, program);
  WorstCase worst{.counts_blocks = meter.counts_blocks(), .suspect = std::move(shortlist.crash)};
  if (!shortlist.recipes.empty()) {
    const gen::Recipe plain =
        plainest(meter, shortlist.recipes[0], shortlist.seed, Deadline(options.time / 8));
    if (plain != shortlist.recipes[0]) shortlist.recipes.insert(shortlist.recipes.begin(), plain);
  }

  shortlist.recipes.insert(shortlist.recipes.begin(), gen::Recipe{});
  for (std::size_t i = 0; i < shortlist.recipes.size() && (i < 2 || !deadline.has_passed()); ++i) {
    progress.status(fmt::format("{}: timing recipe {} of {} at full size", program.name(), i + 1,
                                shortlist.recipes.size()));
    Test test = make_test(*problem.format, shortlist.recipes[i], shortlist.seed);
    test.origin = "the search for slow inputs";
    if (validator_objection(problem, test.text)) continue;
    const Seconds limit = worst.time_limit = judge.time_limit(program, test);
    // Enough to show a tenfold slowdown, if that does not take for ever.
    const Seconds room = std::clamp(12 * worst.uniform_run.cpu, limit, 3 * limit);
    Judgement judgement = judge.judge(program, test, {.time = room, .patience = Seconds(0.5)});
    if (judgement.was_cancelled()) break;
    if (judgement.run.cpu > limit && !judgement.is_failure())
      judgement.verdict = Verdict::time_limit;
    tally.add("full size", test, judgement);
    if (i == 0) worst.uniform_run = judgement.run;
    const bool is_worse =
        !worst.test.recipe || judgement.run.cpu > 1.03 * worst.run.cpu || judgement.is_failure();
    if (is_worse) std::tie(worst.test, worst.run) = std::pair(test, judgement.run);
    if (!judgement.is_failure()) continue;
    worst.suspect = {std::move(test), std::move(judgement)};
    break;
  }
  if (!worst.test.recipe) {
    fail("{}", interrupted() ? "interrupted before any input was timed"
                             : "the validator rejects every full-size input");
  }
  progress.status(fmt::format("{}: measuring growth", program.name()));
  measure_growth(problem, program, meter, worst);
  tally.count("search", meter.runs());
  return worst;
}

std::optional<double> fitted_exponent(const std::vector<GrowthPoint>& growth,
                                      double GrowthPoint::* cost) {
  if (growth.size() < 2) return std::nullopt;
  double mean = 0;
  for (const GrowthPoint& point : growth)
    mean += std::log(point.scale) / static_cast<double>(growth.size());
  double covariance = 0;
  double variance = 0;
  for (const GrowthPoint& point : growth) {
    const double x = std::log(point.scale) - mean;
    covariance += x * std::log(std::max(1.0, point.*cost));
    variance += x * x;
  }
  return covariance / variance;
}

}  // namespace lockstep
