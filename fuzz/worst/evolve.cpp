#include "fuzz/worst/evolve.hpp"

#include <cmath>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "fuzz/worst/archive.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

using gen::Recipe;
using gen::Value;

constexpr std::size_t batch_size = 16;
/// Growth is measured between a scale and this fraction of it.
constexpr Value growth_step = 4;
constexpr Value second_scale_factor = 8;
constexpr double first_scale_share = 0.72;

/// The recipes that were tried at one scale, and the breeding of more.
class Population {
 public:
  Population(const Context& context, Meter& meter, Value scale, const EvolveOptions& options)
      : context_(context),
        format_(context.problem.format()),
        meter_(meter),
        scale_(scale),
        options_(options),
        archive_(!options.recipes) {}

  const Archive& archive() const { return archive_; }
  /// Uniform input, if it could be measured.
  const MeasuredPtr& usual() const { return usual_; }

  void try_all(std::vector<Recipe> recipes, const Deadline& deadline) {
    std::erase_if(recipes, [&](const Recipe& recipe) {
      return !seen_.insert(hash_of(gen::to_toml(recipe))).second;
    });
    std::vector<MeasuredPtr> results(recipes.size());
    for_each_index(recipes.size(), context_.workers, [&](std::size_t i) {
      if (i < 2 || !deadline.has_passed()) results[i] = measure(std::move(recipes[i]));
    });
    for (const MeasuredPtr& measured : results) {
      if (measured && measured->recipe == Recipe{}) usual_ = measured;
      if (measured) archive_.add(measured);
    }
  }

  /// Breeds until `most` recipes were tried, or time is up. Returns an input that it crashed on.
  std::optional<TestCase> search(std::uint64_t most, Random& random, const Deadline& deadline,
                                 const std::function<void(double)>& report) {
    // A format with few recipes runs out of new ones.
    for (int barren = 0; barren < 20 && seen_.size() < most && !deadline.has_passed();) {
      if (auto crash = meter_.take_crash()) return crash;
      if (options_.stop_when_sure && is_sure()) break;
      const std::size_t before = seen_.size();
      breed(random, deadline);
      barren = seen_.size() == before ? barren + 1 : 0;
      report(lead());
    }
    return meter_.take_crash();
  }

  /// Whether the leader is all but certain to break any time limit.
  bool is_sure() const { return lead() > 300; }

  /// How many times the cost of uniform input the leader promises at full size.
  double lead() const {
    return usual_ && usual_->projected_work > 0
               ? archive_.leaders()[0]->projected_work / usual_->projected_work
               : 1;
  }

 private:
  Recipe newcomer(Random& random) const {
    if (!single_operations_.empty() && random.one_in(3))
      return {.phases = {random.pick(single_operations_), random.pick(single_operations_)}};
    Recipe recipe = gen::full_recipe(format_, random);
    // Many operations on few things is the worst case of some programs.
    if (const auto sizes = format_.sizes(); sizes.size() > 1 && random.one_in(5))
      recipe.sizes[random.pick(sizes)->full_name] = random.logarithmic(2, 16);
    return recipe;
  }

  void breed(Random& random, const Deadline& deadline) {
    const Value limit = gen::largest_size(format_);
    // Early on, most recipes are new: a first foothold matters more than polish.
    const std::size_t odds_of_new = seen_.size() < 400 ? 2 : 4;
    std::vector<Recipe> batch;
    while (batch.size() < batch_size) {
      const bool is_new = archive_.leaders().empty() || random.one_in(odds_of_new);
      Recipe recipe = is_new ? newcomer(random) : archive_.pick(random).recipe;
      recipe.description.clear();
      for (auto edits = is_new ? 0 : random.logarithmic(1, 4); edits > 0; --edits) {
        recipe = gen::mutate_recipe(format_, std::move(recipe), limit, random);
      }
      if (!is_new && !single_operations_.empty() && recipe.phases.size() < 3 && random.one_in(5))
        recipe.phases.push_back(random.pick(single_operations_));
      batch.push_back(std::move(recipe));
    }
    try_all(std::move(batch), deadline);
  }

  MeasuredPtr measure(Recipe recipe) {
    const Value scale = fitting_scale(format_, recipe, scale_);
    auto cost = meter_.measure(recipe, scale, context_.seed);
    if (!cost) return nullptr;
    Measured measured{.recipe = std::move(recipe), .cost = std::move(*cost)};
    measured.projected_work = measured.cost.work;
    if (meter_.counts_blocks()) {
      const auto smaller =
          meter_.measure(measured.recipe, std::max<Value>(1, scale / growth_step), context_.seed);
      if (!smaller) return nullptr;
      project(measured, *smaller, scale);
    }
    return std::make_shared<Measured>(std::move(measured));
  }

  void project(Measured& measured, const Cost& smaller, Value scale) const {
    const double steps =
        std::log(static_cast<double>(gen::largest_size(format_)) / static_cast<double>(scale)) /
        std::log(growth_step);
    // Sizes that multiply past any real input are held back by a `require`.
    const double excess = std::max(1.0, gen::estimated_cells(format_, measured.recipe) / 4e6);
    // Small counts are noisy, so each gets a share of plain linear growth.
    const auto prior = static_cast<double>(scale);
    measured.projected_work = 0;
    for (const auto& [address, count] : measured.cost.blocks) {
      const auto before = smaller.blocks.find(address);
      const double growth =
          (count + prior) /
          ((before == smaller.blocks.end() ? 0 : before->second) + prior / growth_step);
      const double most = growth_step * growth_step;
      measured.projected_work += measured.projected_blocks[address] =
          count *
          std::pow(measured.cost.was_cut_short ? most : std::clamp(growth, 1.0, most), steps) /
          excess;
    }
  }

  const Context& context_;
  const gen::Format& format_;
  Meter& meter_;
  Value scale_;
  const EvolveOptions& options_;
  std::vector<gen::Phase> single_operations_ = gen::single_operation_phases(format_);
  Archive archive_;
  MeasuredPtr usual_;
  std::unordered_set<std::uint64_t> seen_;
};

/// The scale at which uniform input is cheap, but well above the noise.
Value first_scale(const gen::Format& format, Meter& meter, std::uint64_t seed) {
  const double enough = meter.counts_blocks() ? 4e5 : 4e3;
  const Value most =
      std::min<Value>(gen::largest_size(format), meter.counts_blocks() ? 2048 : 16384);
  Value scale = std::min<Value>(most, 16);
  for (; scale < most; scale = std::min(most, 2 * scale)) {
    const auto cost =
        meter.measure({}, fitting_scale(format, {}, scale), seed, Budget::measuring_time / 2);
    if (cost && cost->work > enough && (scale >= 512 || cost->work > 10 * enough)) break;
  }
  return scale;
}

std::vector<Recipe> finalists(const Population& population, std::size_t leaders) {
  std::vector<MeasuredPtr> chosen = population.archive().leaders();
  chosen.resize(std::min(chosen.size(), leaders));
  if (population.usual()) {
    const auto extremes = population.archive().other_extremes(population.usual()->cost);
    chosen.insert(chosen.begin() + 1, extremes.begin(), extremes.end());
  }
  std::vector<Recipe> recipes;
  for (const MeasuredPtr& measured : chosen) {
    if (std::ranges::count(recipes, measured->recipe) == 0) recipes.push_back(measured->recipe);
  }
  return recipes;
}

/// The records of stack, memory and time, and as many leaders as the lead deserves.
std::size_t promising_count(const Population& population) {
  return finalists(population, 1).size() - (population.lead() < 4) + (population.lead() > 10);
}

}  // namespace

Shortlist evolve(const Context& context, const Program& program, const EvolveOptions& options) {
  const gen::Format& format = context.problem.format();
  const Deadline overall(context.stop, options.time);
  Meter meter(context, program);
  Random random(derive_seed(context.seed, hash_of("worst")));
  Shortlist shortlist{.recipes = gen::extreme_recipes(format)};
  for (const auto& [name, recipe] : context.problem.recipes) shortlist.recipes.push_back(recipe);
  for (const gen::Phase& phase : gen::single_operation_phases(format))
    shortlist.recipes.push_back({.phases = {phase}});
  const auto report = [&](double lead) {
    context.progress.status(
        fmt::format("{}: looking for slow inputs, {}, {:.1f} times the cost of uniform",
                    program.name(), counted(meter.runs(), "run"), lead));
  };

  Value scale = first_scale(format, meter, context.seed);
  for (const bool is_first : {true, false}) {
    const Deadline deadline = overall.within(overall.left() * (is_first ? first_scale_share : 1));
    const std::uint64_t most =
        options.recipes ? *options.recipes / (is_first ? 1 : 4 * second_scale_factor) : -1;
    Population population(context, meter, scale, options);
    shortlist.recipes.insert(shortlist.recipes.begin(), Recipe{});
    population.try_all(shortlist.recipes, deadline);
    shortlist.crash = population.search(most, random, deadline, report);
    if (shortlist.crash) shortlist.crash->origin = worst_origin;
    if (population.archive().leaders().empty()) break;
    shortlist.recipes = finalists(population, is_first && !population.is_sure() ? 8 : 4);
    shortlist.promising = std::min(shortlist.recipes.size(), promising_count(population));
    if (population.is_sure() || shortlist.crash || scale >= gen::largest_size(format)) break;
    scale *= second_scale_factor;
  }
  shortlist.cases = meter.runs();
  return shortlist;
}

}  // namespace lockstep
