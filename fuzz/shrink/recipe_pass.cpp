#include <cmath>

#include "fuzz/shrink/passes.hpp"
#include "gen/adversary/construction.hpp"

namespace lockstep {

void shrink_recipe(Shrinker& shrinker, gen::Recipe recipe, std::uint64_t seed) {
  const gen::Format& format = shrinker.format();
  shrinker.begin("shrink the recipe");
  const auto offer = [&](const gen::Recipe& candidate, int seeds) {
    for (int i = 0; i < seeds && !shrinker.is_tired(); ++i) {
      if (!shrinker.offer(gen::realise(format, candidate, seed + i))) continue;
      recipe = candidate;
      seed += i;
      return true;
    }
    return false;
  };
  const auto capped = [&](const std::vector<const gen::Symbol*>& sizes, gen::Value cap) {
    gen::Recipe candidate = recipe;
    for (const gen::Symbol* size : sizes)
      candidate.sizes[size->full_name] = std::min(cap, recipe.size_of(*size));
    return candidate;
  };

  // A long word may hold a collision, which the construction makes with nothing around it.
  for (const gen::Recipe& constructed :
       gen::recipes_of(gen::construction_named("thue-morse-words"), format)) {
    if (recipe.construction.empty() && offer(constructed, 1)) break;
  }

  // From below, where tries are cheap: all sizes together, and then each alone.
  std::vector<std::vector<const gen::Symbol*>> groups = {format.sizes()};
  for (const gen::Symbol* size : format.sizes()) groups.insert(groups.begin() + 1, {size});
  for (const auto& group : groups) {
    for (gen::Value cap = 4; cap < shrinker.best_size() / 2 && !shrinker.is_tired(); cap *= 4) {
      const gen::Recipe candidate = capped(group, cap);
      const auto is_lower = [&](const gen::Symbol* size) { return cap < recipe.size_of(*size); };
      if (std::ranges::none_of(group, is_lower)) break;
      if (offer(candidate, group.size() > 1 && cap <= 1024 ? 4 : 1)) break;
    }
  }
  for (gen::Value order = 1; recipe.construction == "thue-morse-words" && order < 10; ++order) {
    gen::Recipe shorter = recipe;
    shorter.parameters = {recipe.parameters.empty() ? 0 : recipe.parameters[0], order};
    if (offer(shorter, 1)) break;
  }
  for (double factor = 0.5; factor < 0.95 && !shrinker.is_tired();) {
    if (!offer(gen::scaled(format, recipe, factor), 1)) factor = std::sqrt(factor);
  }
}

}  // namespace lockstep
