#include "suite/planner.hpp"

#include "gen/adversary/construction.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep {

using gen::Recipe;
using gen::Value;

/// In the order of Planner::Kind.
constexpr std::array kind_names = {"dense",    "extreme", "boundary", "tiny",
                                   "lopsided", "mixed",   "random"};

bool is_drawn_at_random(std::string_view kind) {
  return kind == "generated" || (kind != "extreme" && std::ranges::count(kind_names, kind) > 0);
}

Recipe Planner::many_phases(const gen::Format& format, Value scale) {
  constexpr std::size_t most_phases = 60;
  Recipe recipe = gen::random_recipe(format, scale, random_);
  if (gen::length_of(format) == nullptr) return recipe;
  while (recipe.phases.size() < most_phases) {
    for (gen::Phase& phase : gen::random_recipe(format, scale, random_).phases) {
      // Long enough to build up a state, and then a look at it with every operation.
      phase.share = 1;
      recipe.phases.push_back(std::move(phase));
    }
    recipe.phases.push_back({.share = 0.2});
  }
  recipe.phases.resize(most_phases);
  return recipe;
}

Recipe Planner::with_one_size(const gen::Format& format, const gen::Symbol& size, Value value,
                              Value others) {
  Recipe recipe = many_phases(format, std::min(value, others));
  for (const gen::Symbol* other : format.sizes()) recipe.sizes[other->full_name] = others;
  gen::fit_to(format, recipe, 1e6, random_);
  for (recipe.sizes[size.full_name] = value;
       gen::estimated_cells(format, recipe) > 4e6 && (others /= 2) > 0;) {
    for (auto& [name, other] : recipe.sizes)
      other = name == size.full_name ? value : std::min(other, others);
  }
  return recipe;
}

Recipe Planner::beside_a_power(const gen::Format& format, std::size_t index) {
  constexpr auto exponents = std::to_array({8, 16, 4, 17, 10, 12, 18, 6, 15, 5});
  const auto sizes = format.sizes();
  const gen::Symbol& size =
      *(sizes[0] == gen::length_of(format) && sizes.size() > 1 ? sizes[1] : sizes[0]);
  Value power = Value{1} << exponents.at(index % exponents.size());
  while (power > 1 && power > size.range.high) power /= 2;
  return with_one_size(format, size, power + (index % 3 == 2 ? 1 : 0),
                       std::max<Value>(2000, power));
}

Recipe Planner::without_patterns(const gen::Format& format, std::size_t index) {
  constexpr auto scales = std::to_array<Value>({12, 60, 400, 25, 150, 3000});
  const Value scale = scales.at(index % scales.size());
  const gen::Symbol* const length = gen::length_of(format);
  // Values meet, and add up to a target, only if there are few to choose from.
  Recipe recipe{.magnitude = index % 2 == 0 ? scale : 0};
  for (const gen::Symbol* size : format.sizes())
    recipe.sizes[size->full_name] = size == length ? 4 * scale : random_.between(scale / 2, scale);
  gen::fit_to(format, recipe, 1e6, random_);
  return recipe;
}

TestPlan Planner::next(const gen::Format& format) {
  constexpr std::array order = {dense,   extreme,  boundary, extreme, tiny,     random,
                                dense,   extreme,  mixed,    extreme, lopsided, random,
                                extreme, boundary, dense,    tiny};
  const auto sizes = format.sizes();
  Kind kind = order.at(turn_++ % order.size());
  const std::size_t index = dealt_.at(kind)++;
  const std::vector<Recipe> extremes = gen::extreme_recipes(format);
  if (kind == extreme && index + 1 >= extremes.size()) kind = mixed;
  if (sizes.empty() && kind != extreme) kind = mixed;
  const gen::Symbol* const length = gen::length_of(format);
  const Value limit = gen::largest_size(format);

  const auto draw = [&]() -> Recipe {
    switch (kind) {
      case dense: {
        constexpr auto widths =
            std::to_array<Value>({3, 40, 1500, 8, 1, 300, 5, 6000, 17, 2, 100, 4, 12, 700, 7});
        const Value width = widths.at(index % widths.size());
        return length == nullptr
                   ? gen::recipe_up_to(format, 4 * width, random_)
                   : with_one_size(format, *length, std::clamp<Value>(1000 * width, 5000, 60'000),
                                   width);
      }
      case boundary: return beside_a_power(format, index);
      case tiny: return gen::recipe_up_to(format, index % 2 == 0 ? 8 : 30, random_);
      case random: return without_patterns(format, index);
      case lopsided: return gen::lopsided_recipe(format, *sizes[index % sizes.size()], random_);
      case extreme: return extremes[index + 1];
      default:
        return index % 2 == 0 ? many_phases(format, limit) : gen::full_recipe(format, random_);
    }
  };
  TestPlan plan{kind_names.at(kind), {draw()}, random_.bits() % 1'000'000};
  while ((kind == dense || kind == tiny || kind == random) && plan.choices.size() < 4)
    plan.choices.push_back(draw());
  return plan;
}

std::vector<TestPlan> Planner::plan_tests(const gen::Format& format,
                                          const std::map<std::string, Recipe>& adversaries,
                                          std::size_t count) {
  Recipe smallest{.patterns = {{"*", {gen::Pattern::Kind::lowest}}}};
  for (const gen::Symbol* size : format.sizes()) smallest.sizes[size->full_name] = 0;
  std::vector<TestPlan> plans = {{"uniform", {Recipe{}}, random_.bits() % 1'000'000}};
  if (turn_ == 0) plans.push_back({"smallest", {smallest}});
  for (const auto& [name, recipe] : adversaries)
    plans.push_back({name, {recipe}, random_.bits() % 1'000'000});
  // One of each construction in turn, for up to a quarter of the tests.
  const auto constructed =
      with_constructions_ ? gen::constructed_recipes(format) : std::vector<Recipe>{};
  for (std::size_t i = 0; i < std::min(constructed.size(), count / 4); ++i) {
    const Recipe& recipe = constructed[constructions_dealt_++ % constructed.size()];
    plans.push_back({recipe.construction, {recipe}, random_.bits() % 1'000'000});
  }
  while (plans.size() < count) plans.push_back(next(format));
  plans.resize(count);
  return plans;
}

}  // namespace lockstep
