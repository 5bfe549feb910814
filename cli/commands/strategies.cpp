#include "cli/commands/strategies.hpp"

#include "base/settings.hpp"
#include "base/text.hpp"
#include "gen/adversary/construction.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep::cli {
namespace {

using gen::Format;
using gen::Recipe;

Recipe at_a_boundary(const Format& format, Random& random) {
  if (format.sizes().empty()) return gen::full_recipe(format, random);
  const gen::Symbol& size = *random.pick(format.sizes());
  return gen::boundary_recipe(format, size, random.below(1 << 20), random);
}

Recipe lopsided(const Format& format, Random& random) {
  if (format.sizes().empty()) return gen::full_recipe(format, random);
  return gen::lopsided_recipe(format, *random.pick(format.sizes()), random);
}

Recipe any_size(const Format& format, Random& random) {
  switch (random.below(8)) {
    case 0: return gen::full_recipe(format, random);
    case 1: return lopsided(format, random);
    case 2:
    case 3:
      return gen::recipe_up_to(format, random.logarithmic(1, gen::largest_size(format)), random);
    default: return gen::recipe_up_to(format, random.between(3, 30), random);
  }
}

constexpr auto all_strategies = std::to_array<Strategy>({
    {"random", "A random recipe, at any size (the default)", any_size},
    {"tiny", "A random recipe, with sizes up to 8",
     [](const Format& format, Random& random) { return gen::recipe_up_to(format, 8, random); }},
    {"small", "A random recipe, with sizes up to 100",
     [](const Format& format, Random& random) { return gen::recipe_up_to(format, 100, random); }},
    {"boundaries", "One size beside a power of two or a round number", at_a_boundary},
    {"lopsided", "One size at its limit, the others small", lopsided},
    {"full", "A random recipe, at the limits", gen::full_recipe},
    {"uniform", "Every value and operation equally likely, at the limits",
     [](const Format&, Random&) { return Recipe{}; }},
    {"longest", "The longest numbers, at the limits",
     [](const Format&, Random&) {
       return Recipe{.patterns = {{"*", {gen::Pattern::Kind::longest}}}};
     }},
});

}  // namespace

std::span<const Strategy> general_strategies() { return all_strategies; }

Recipe recipe_for(const Workspace& workspace, const std::string& name, Random& random) {
  const Format& format = workspace.format();
  const auto& stored = workspace.problem().recipes;
  // Such recipes are written for the full limits, so their runs and periods shrink with --set.
  const auto in_proportion = [&](const Recipe& recipe) {
    return gen::at_scale(*workspace.parse_format({}), recipe, gen::largest_size(format));
  };
  if (stored.contains(name)) return in_proportion(stored.at(name));
  Words known;
  for (const Strategy& strategy : all_strategies) {
    if (strategy.name == name) return strategy.draw(format, random);
    known.emplace_back(strategy.name);
  }
  for (const gen::Construction& construction : gen::constructions()) {
    const std::vector<Recipe> variants = gen::recipes_of(construction, format);
    if (construction.name == name && !variants.empty()) return variants[0];
    if (construction.name == name)
      fail("{} has no fields that could hold {}", format.name, construction.summary);
  }
  if (std::error_code ignored; fs::exists(name, ignored)) {
    return in_proportion(gen::parse_recipe(format, name, read_file(name, max_settings_bytes)));
  }
  for (const auto& [stored_name, recipe] : stored) known.push_back(stored_name);
  fail("`{}` is neither a recipe file nor a strategy ({}){}", name, fmt::join(known, ", "),
       suggestion(name, known));
}

}  // namespace lockstep::cli
