// An array that is one short overflows only at full size, and only on some inputs. But on those,
// the index already climbs at a small size, and at a rate that says where it will end.
#include <cmath>

#include "fuzz/stress/stage.hpp"
#include "fuzz/worst/meter.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

using gen::Recipe;
using runtime::Trace;

constexpr std::array gauged_builds = {Build::gauged, Build::bounded};
/// A smaller limit is reached without going to full size.
constexpr std::int64_t least_limit = 1000;
/// The share of a limit that a recipe must promise to reach.
constexpr double near = 0.9;
constexpr std::size_t batch_size = 16;
constexpr int batches_to_breed = 12;

/// How far a value got towards a limit that stayed the same throughout a run.
struct Reading {
  double reached = 0;
  double limit = 0;
};
/// By build and slot.
using Readings = std::map<std::pair<Build, std::size_t>, Reading>;

class NearMisses {
 public:
  explicit NearMisses(const StageRequest& request)
      : context_(request.context), program_(request.program) {}

  std::uint64_t runs() const { return runs_; }

  void try_all(const std::vector<Recipe>& recipes, const Deadline& deadline) {
    for_each_index(recipes.size(), context_.workers, [&](std::size_t i) {
      if (!deadline.has_passed()) try_one(recipes[i]);
    });
  }

  /// The recipe that comes nearest to each limit, if it promises this share of it. Nearest first.
  std::vector<Recipe> leaders(double least_share) const {
    std::multimap<double, const Recipe*, std::greater<>> by_share;
    for (const auto& [site, leader] : leaders_) by_share.emplace(leader.first, &leader.second);
    std::vector<Recipe> recipes;
    for (const auto& [share, recipe] : by_share) {
      if (share >= least_share && std::ranges::count(recipes, *recipe) == 0)
        recipes.push_back(*recipe);
    }
    return recipes;
  }

 private:
  Readings read(const Recipe& recipe, gen::Value scale) {
    Readings readings;
    const auto test = context_.inputs().draw(
        gen::at_scale(context_.problem.format(), recipe, scale), context_.seed, context_.stop);
    for (const Build build : gauged_builds) {
      const Runner* const runner = test ? program_.runner(build) : nullptr;
      if (runner == nullptr) continue;
      ++runs_;
      const Trace& trace =
          *runner
               ->run(
                   {.input = test->text, .time = Budget::measuring_time, .deadline = context_.stop})
               .trace;
      for (std::size_t slot = 0; slot < Trace::gauge_slots; ++slot) {
        const Trace::Gauge& gauge = trace.gauges[slot];
        const int top = gauge.most[1] >= gauge.most[0] ? 1 : 0;
        if (gauge.least[top] == gauge.most[top] && gauge.most[top] >= least_limit)
          readings[{build, slot}] = {static_cast<double>(gauge.most[1 - top]),
                                     static_cast<double>(gauge.most[top])};
      }
      if (build == Build::gauged)
        readings[{build, Trace::gauge_slots}] = {static_cast<double>(trace.stack_bytes),
                                                 static_cast<double>(runner->limits().stack_bytes)};
    }
    return readings;
  }

  void try_one(const Recipe& recipe) {
    const gen::Format& format = context_.problem.format();
    const gen::Value scale = fitting_scale(format, recipe, Budget::counted_probe_size / 2) / 2 * 2;
    const double times_the_scale = static_cast<double>(gen::largest_size(format)) /
                                   static_cast<double>(std::max<gen::Value>(2, scale));
    const Readings halved = read(recipe, scale / 2);
    for (const auto& [site, reading] : read(recipe, scale)) {
      const auto before = halved.find(site);
      if (before == halved.end() || before->second.limit != reading.limit ||
          before->second.reached <= 0 || reading.reached < 1.3 * before->second.reached)
        continue;
      // It grows as size^k, where k is rounded against noise.
      const double k =
          std::min(3.0, std::round(2 * std::log2(reading.reached / before->second.reached)) / 2);
      const double share = reading.reached * std::pow(times_the_scale, k) / reading.limit;
      const std::scoped_lock lock(mutex_);
      if (auto& leader = leaders_[{site, k}]; share > leader.first) leader = {share, recipe};
    }
  }

  const Context& context_;
  const Program& program_;
  std::atomic<std::uint64_t> runs_ = 0;
  std::mutex mutex_;
  /// By site and by rate of growth, so that a rate which was overestimated cannot crowd out the
  /// truth.
  std::map<std::pair<Readings::key_type, double>, std::pair<double, Recipe>> leaders_;
};

}  // namespace

Stage stages::near_miss(const StageRequest& request) {
  const auto take_turn = [request](Seconds time, Tally& tally) {
    if (request.program.runner(Build::gauged) == nullptr) return Harvest{};
    const gen::Format& format = request.context.problem.format();
    const Deadline deadline(request.context.stop, time);
    std::vector<Recipe> recipes;
    for (const gen::Phase& phase : gen::single_operation_phases(format))
      recipes.push_back({.phases = {phase}});
    std::ranges::copy(gen::extreme_recipes(format), std::back_inserter(recipes));
    NearMisses misses(request);
    misses.try_all(recipes, deadline);
    Random random(request.context.seed);
    for (int batch = 0; batch < batches_to_breed && !deadline.has_passed(); ++batch) {
      const std::vector<Recipe> parents = misses.leaders(near / 10);
      recipes.clear();
      while (recipes.size() < batch_size) {
        recipes.push_back(parents.empty() || random.one_in(3)
                              ? gen::full_recipe(format, random)
                              : gen::mutate_recipe(format, random.pick(parents),
                                                   gen::largest_size(format), random));
      }
      misses.try_all(recipes, deadline);
    }
    tally.count("near-miss", misses.runs());
    return Harvest{.recipes = misses.leaders(near), .time = time};
  };
  return {.take_turn = take_turn, .builds = {gauged_builds.begin(), gauged_builds.end()}};
}

}  // namespace lockstep
