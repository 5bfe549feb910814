#include <cmath>

#include "fuzz/shrink/passes.hpp"
#include "gen/adversary/construction.hpp"

namespace lockstep {
namespace {

class RecipeShrinker {
 public:
  RecipeShrinker(Shrinker& shrinker, gen::Recipe recipe, std::uint64_t seed)
      : shrinker_(shrinker), format_(shrinker.format()), recipe_(std::move(recipe)), seed_(seed) {}

  /// A long word may hold a collision, which the construction makes with nothing around it.
  void try_bare_collision() {
    for (const gen::Recipe& constructed :
         gen::recipes_of(gen::construction_named(words), format_)) {
      if (recipe_.construction.empty() && offer(constructed, 1)) break;
    }
  }

  /// From below, where tries are cheap.
  void cap(const std::vector<const gen::Symbol*>& sizes) {
    for (gen::Value most = 4; most < shrinker_.best_size() / 2 && !shrinker_.is_tired();
         most *= 4) {
      const auto is_lower = [&](const gen::Symbol* size) { return most < recipe_.size_of(*size); };
      if (std::ranges::none_of(sizes, is_lower)) break;
      gen::Recipe candidate = recipe_;
      for (const gen::Symbol* size : sizes)
        candidate.sizes[size->full_name] = std::min(most, recipe_.size_of(*size));
      if (offer(candidate, sizes.size() > 1 && most <= 1024 ? 4 : 1)) break;
    }
  }

  void shorten_collision() {
    for (gen::Value order = 1; recipe_.construction == words && order < 10; ++order) {
      gen::Recipe shorter = recipe_;
      shorter.parameters = {recipe_.parameters.empty() ? 0 : recipe_.parameters[0], order};
      if (offer(shorter, 1)) break;
    }
  }

  void scale_down() {
    for (double factor = 0.5; factor < 0.95 && !shrinker_.is_tired();) {
      if (!offer(gen::scaled(format_, recipe_, factor), 1)) factor = std::sqrt(factor);
    }
  }

 private:
  static constexpr std::string_view words = "thue-morse-words";

  bool offer(const gen::Recipe& candidate, int seeds) {
    for (int i = 0; i < seeds && !shrinker_.is_tired(); ++i) {
      if (!shrinker_.offer(gen::realise(format_, candidate, seed_ + i))) continue;
      recipe_ = candidate;
      seed_ += i;
      return true;
    }
    return false;
  }

  Shrinker& shrinker_;
  const gen::Format& format_;
  gen::Recipe recipe_;
  std::uint64_t seed_;
};

}  // namespace

void shrink_recipe(Shrinker& shrinker, gen::Recipe recipe, std::uint64_t seed) {
  shrinker.begin("shrink the recipe");
  RecipeShrinker steps(shrinker, std::move(recipe), seed);
  auto sizes = shrinker.format().sizes();
  steps.try_bare_collision();
  steps.cap(sizes);
  std::ranges::reverse(sizes);
  for (const gen::Symbol* size : sizes) steps.cap({size});
  steps.shorten_collision();
  steps.scale_down();
}

}  // namespace lockstep
