#include "fuzz/worst/probe.hpp"

#include "gen/adversary/construction.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

using gen::Recipe;
using runtime::Trace;

/// What is quadratic shows at least this slowdown at the probe's sizes.
constexpr double promising_slowdown = 3;
constexpr std::size_t tables_to_aim_at = 4;

Recipe without_construction(Recipe recipe) {
  recipe.construction.clear();
  recipe.parameters.clear();
  return recipe;
}

}  // namespace

Probe::Probe(const Context& context, const Program& program)
    : context_(context),
      program_(program),
      meter_(context, program),
      recipes_(gen::constructed_recipes(context.problem.format(), gen::Construction::Aim::time)) {
  // Keys for another language's tables could be slow only by accident, and would mislead.
  const Language& language = program.source().language;
  std::erase_if(recipes_, [&](const Recipe& recipe) {
    const std::string_view target = gen::construction_named(recipe.construction).language;
    return !target.empty() && !program.source().path.empty() && target != language.name;
  });
}

std::vector<Recipe> Probe::look(const Deadline& deadline) {
  std::multimap<double, Recipe, std::greater<>> promising;
  while (next_ < recipes_.size() && promising.empty() && !deadline.has_passed()) {
    std::vector<double> slowdowns(
        std::min<std::size_t>(2 * context_.workers, recipes_.size() - next_));
    for_each_index(slowdowns.size(), context_.workers,
                   [&](std::size_t i) { slowdowns[i] = slowdown(recipes_[next_ + i]); });
    for (const double each : slowdowns) {
      if (each > promising_slowdown) promising.emplace(each, recipes_[next_]);
      ++next_;
    }
  }
  if (promising.empty() && !std::exchange(has_seen_tables_, true)) return aim_at_tables();
  std::vector<Recipe> recipes;
  for (const auto& [each, recipe] : promising) recipes.push_back(recipe);
  return recipes;
}

double Probe::slowdown(const Recipe& recipe) {
  gen::Value scale =
      fitting_scale(context_.problem.format(), recipe,
                    meter_.counts_blocks() ? Budget::counted_probe_size : Budget::timed_probe_size);
  const auto measure = [&](const Recipe& each) {
    return meter_.measure(each, scale, context_.seed, Budget::growth_run);
  };
  auto usual = measure(without_construction(recipe));
  // The plain twin must leave the construction room to be slower.
  for (; usual && scale > Budget::tiny_size &&
         usual->cpu * promising_slowdown * 2 > Budget::growth_run;
       usual = measure(without_construction(recipe)))
    scale /= 8;
  const auto cost = usual ? measure(recipe) : std::nullopt;
  if (!cost) return 0;
  // A clock cannot tell apart what takes no longer than starting up.
  const double noise =
      meter_.counts_blocks()
          ? 1
          : std::chrono::duration<double, std::micro>(2 * Budget::brisk_case).count();
  return cost->work / (usual->work + noise);
}

std::vector<Recipe> Probe::aim_at_tables() {
  const Runner* const runner =
      mentions(program_.source(), "unordered_") ? program_.runner(Build::gauged) : nullptr;
  const gen::Format& format = context_.problem.format();
  std::vector<Recipe> aimed;
  std::vector<Trace::Table> tables;
  const auto variants = runner == nullptr
                            ? std::vector<Recipe>{}
                            : gen::recipes_of(gen::construction_named("bucket-keys"), format);
  for (const Recipe& variant : variants) {
    const auto test =
        variant.parameters[0] == 0
            ? context_.inputs().draw(without_construction(variant), context_.seed, context_.stop)
            : std::nullopt;
    if (!test) continue;
    const Run run = runner->run(
        {.input = test->text, .time = Budget::diagnosis_time, .deadline = context_.stop});
    std::vector<Trace::Table> seen;
    std::ranges::copy_if(run.trace->tables, std::back_inserter(seen), &Trace::Table::buckets);
    if (seen.size() > tables.size()) tables = std::move(seen);
  }
  std::ranges::sort(tables, std::greater{}, &Trace::Table::buckets);
  // In the largest table, the range of the keys may leave room for only a few that collide.
  for (std::size_t i = 0; i < std::min(tables.size(), tables_to_aim_at); ++i) {
    const bool was_outgrown = i > 0 && tables[i - 1].keys > tables[i].keys + 1;
    const std::uint64_t most =
        was_outgrown
            ? tables[i - 1].keys - 1
            : std::min(tables[i].buckets - 1, tables[i].keys > 0 ? 2 * tables[i].keys - 2 : -1);
    for (Recipe recipe : variants) {
      for (const std::uint64_t number : {tables[i].buckets, tables[i].keys, most})
        recipe.parameters.push_back(static_cast<gen::Value>(number));
      aimed.push_back(std::move(recipe));
    }
  }
  return aimed;
}

}  // namespace lockstep
