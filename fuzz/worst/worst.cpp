#include "fuzz/worst/worst.hpp"

#include <cmath>

#include "fuzz/worst/probe.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep {
namespace {

/// The rest of the time goes to runs at full size.
constexpr double probing_share = 0.1;
constexpr double evolving_share = 0.6;

/// Drops the parts of a recipe that add nothing, so that what is left explains the cost.
gen::Recipe plainest(const gen::Format& format, Meter& meter, gen::Recipe recipe,
                     std::uint64_t seed, const Deadline& deadline) {
  if (!meter.counts_blocks()) return recipe;
  const gen::Value scale = fitting_scale(format, recipe, Budget::counted_probe_size);
  const auto cost_of = [&](const gen::Recipe& candidate) {
    return meter.measure(candidate, scale, seed, Budget::measuring_time / 2).value_or(Cost{});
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

void measure_growth(const gen::Format& format, const Program& program, Meter& meter,
                    WorstCase& worst) {
  const gen::Value limit = gen::largest_size(format);
  std::vector<gen::Value> scales;
  for (gen::Value scale = limit; scale >= 8 && scales.size() < 5; scale /= 4)
    scales.insert(scales.begin(), scale);
  std::multimap<double, std::uint64_t, std::greater<>> by_heat;
  for (const gen::Value scale : scales) {
    const auto cost =
        meter.measure(*worst.test.recipe, scale, worst.test.seed, 6 * Budget::growth_run);
    const auto usual = meter.measure({}, scale, worst.test.seed, 6 * Budget::growth_run);
    if (!cost || !usual) continue;
    by_heat.clear();
    // A return address is just past its call.
    for (const auto& [address, count] : cost->blocks) by_heat.emplace(count, address - 1);
    if (cost->was_cut_short || usual->was_cut_short) break;
    worst.growth.push_back({scale, cost->work, usual->work});
    if (cost->cpu > Budget::growth_run) break;
  }
  std::vector<std::uint64_t> addresses;
  for (const auto& [count, address] : by_heat) addresses.push_back(address);
  addresses.resize(std::min<std::size_t>(addresses.size(), 50));
  if (meter.counts_blocks()) {
    worst.hottest_line =
        own_line(program.source(), program.runner(Build::traced)->launch().command[0], addresses);
  }
}

/// Times the plain build on a full-size case, which becomes the worst if it is. The first case is
/// the one that the others are compared with.
void time_case(const Context& context, const Program& program, TestCase test, WorstCase& worst,
               Tally& tally) {
  test.origin = worst_origin;
  const Seconds limit = worst.time_limit =
      context.trial().time_limit().of(program, test, context.stop);
  // Enough to show a tenfold slowdown, if that does not take for ever.
  const Seconds room = std::clamp(12 * worst.uniform_run.cpu, limit, 3 * limit);
  Judgement judgement = context.trial().run(
      program, test,
      {.time = room, .patience = Budget::cross_check_patience, .deadline = context.stop});
  if (judgement.run.cpu > limit && !judgement.is_failure()) judgement.verdict = Verdict::time_limit;
  tally.add("full size", test, judgement);
  const bool is_first = worst.test.origin.empty();
  if (is_first) worst.uniform_run = judgement.run;
  if (is_first || judgement.run.cpu > 1.03 * worst.run.cpu || judgement.is_failure())
    std::tie(worst.test, worst.run) = std::pair(test, judgement.run);
  if (judgement.is_failure()) worst.suspect = {std::move(test), std::move(judgement)};
}

void time_recipes(const Context& context, const Program& program, EvolveOptions options,
                  WorstCase& worst, Tally& tally) {
  const Deadline deadline(context.stop, options.time);
  std::vector<gen::Recipe> constructed;
  Probe probe(context, program);
  for (const Deadline looking = deadline.within(options.time * probing_share);
       !probe.is_done() && !looking.has_passed();)
    std::ranges::move(probe.look(looking), std::back_inserter(constructed));
  tally.count("search", probe.meter().runs());
  options.time *= evolving_share;
  Shortlist shortlist = evolve(context, program, options);
  tally.count("search", shortlist.cases);
  std::vector<gen::Recipe>& recipes = shortlist.recipes;
  Meter meter(context, program);
  worst.counts_blocks = meter.counts_blocks();
  if (!recipes.empty()) {
    const gen::Recipe plain = plainest(context.problem.format(), meter, recipes[0], context.seed,
                                       deadline.within(options.time / 8));
    if (plain != recipes[0]) recipes.insert(recipes.begin(), plain);
  }
  recipes.insert(recipes.begin() + std::min<std::size_t>(1, recipes.size()), constructed.begin(),
                 constructed.end());
  recipes.insert(recipes.begin(), gen::Recipe{});
  for (std::size_t i = 0; i < recipes.size() && !worst.suspect && (i < 2 || !deadline.has_passed());
       ++i) {
    context.progress.status(fmt::format("{}: timing recipe {} of {} at full size", program.name(),
                                        i + 1, recipes.size()));
    if (auto test = context.inputs().draw(recipes[i], context.seed, context.stop))
      time_case(context, program, std::move(*test), worst, tally);
  }
  if (shortlist.crash && !worst.suspect) {
    Judgement judgement =
        context.trial().run(program, *shortlist.crash, {.deadline = context.stop});
    if (judgement.is_failure()) worst.suspect = {std::move(*shortlist.crash), std::move(judgement)};
  }
  if (!worst.test.recipe) return;
  context.progress.status(fmt::format("{}: measuring growth", program.name()));
  measure_growth(context.problem.format(), program, meter, worst);
  tally.count("search", meter.runs());
}

/// A generator's worst case is the slowest of its own, and of mutations of the slowest so far.
void time_draws(const Context& context, const Program& program, const EvolveOptions& options,
                WorstCase& worst, Tally& tally) {
  const Deadline deadline(context.stop, options.time);
  Random random(context.seed);
  for (std::uint64_t i = 0;
       i < options.recipes.value_or(-1) && !worst.suspect && !deadline.has_passed(); ++i) {
    context.progress.status(
        fmt::format("{}: timing case {} of the generator", program.name(), i + 1));
    const InputSpace& inputs = context.inputs();
    TestCase test = worst.test.origin.empty() || i % 4 == 0
                        ? inputs.propose({}, context.seed + i, context.stop)
                        : inputs.mutate(worst.test, random, {}, context.stop);
    if (!inputs.vet(test, context.stop)) time_case(context, program, std::move(test), worst, tally);
  }
}

}  // namespace

WorstCase find_worst(const Context& context, const Program& program, EvolveOptions options,
                     Tally& tally) {
  WorstCase worst;
  try {
    if (context.inputs().follows_recipes()) {
      time_recipes(context, program, options, worst, tally);
    } else {
      time_draws(context, program, options, worst, tally);
    }
  } catch (const Cancelled&) {
    if (worst.test.origin.empty()) throw;
  }
  if (worst.test.origin.empty()) fail("the validator rejects every full-size input");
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
