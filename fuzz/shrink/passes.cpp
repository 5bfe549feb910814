#include "fuzz/shrink/passes.hpp"

namespace lockstep {
namespace {

/// Beyond this cost of a try, values are too many to polish and inputs too many to search.
constexpr double polishable_cost = 400'000;

void descend(Shrinker& shrinker) {
  for (bool goes_on = true; goes_on && !shrinker.options().should_stop();) {
    const std::uint64_t gains = shrinker.gains();
    const double cost = shrinker.cost();
    cut_ends(shrinker);
    erase_runs(shrinker);
    if (shrinker.cost() < polishable_cost) {
      lower_values(shrinker);
      move_together(shrinker);
      simplify_constructs(shrinker);
    }
    // A long input always has some value that can go lower, but nobody will read that far.
    goes_on =
        shrinker.best().size() < 400 ? shrinker.gains() > gains : shrinker.cost() < 0.9 * cost;
  }
}

}  // namespace

bool shrink(Shrinker& shrinker, const std::optional<gen::Recipe>& recipe, std::uint64_t seed) {
  if (recipe && shrinker.best_size() > 200) shrink_recipe(shrinker, *recipe, seed);
  for (;;) {
    descend(shrinker);
    const Wide size = shrinker.best_size();
    merge_runs(shrinker);
    if (shrinker.best_size() < size) continue;
    const bool tried_all = enumerate_below(shrinker);
    const std::uint64_t gains = shrinker.gains();
    if (!tried_all && shrinker.best_size() == size) search_below(shrinker);
    if (shrinker.best_size() < size) continue;
    // The search may have met an input that is no smaller, but simpler.
    if (shrinker.gains() > gains) descend(shrinker);
    if (shrinker.best_size() == size) return tried_all;
  }
}

}  // namespace lockstep
