// Stages that draw their cases without looking at the program.
#include "fuzz/stress/stage.hpp"
#include "gen/recipe/enumerate.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep {

Stage from_recipes(const StageRequest& request, RecipeMaker recipe_for) {
  return {.make = [&inputs = request.context.inputs(), recipe_for = std::move(recipe_for)](
                      std::uint64_t index, Random& random, const Deadline& deadline) {
    const gen::Recipe recipe = recipe_for(index, random);
    return inputs.draw(recipe, random.bits(), deadline);
  }};
}

Stage from_each_recipe(const StageRequest& request, std::vector<gen::Recipe> recipes) {
  const auto all = std::make_shared<std::vector<gen::Recipe>>(std::move(recipes));
  Stage stage =
      from_recipes(request, [all](std::uint64_t index, Random&) { return (*all)[index]; });
  stage.count = all->size();
  return stage;
}

namespace stages {
namespace {

using gen::Recipe;

/// Where the sizes of `small`, the two halves of `medium`, and `large` begin and end.
constexpr auto scales = std::to_array<gen::Value>({3, 150, 1500, 8000, 120'000});

RecipeMaker random_recipes(const StageRequest& request, std::size_t step) {
  return [&format = request.context.problem.format(), step](std::uint64_t, Random& random) {
    return gen::recipe_up_to(format, random.logarithmic(scales.at(step), scales.at(step + 1)),
                             random);
  };
}

/// Takes turns between the listed recipes, while they last, and those that `otherwise` makes.
RecipeMaker interleaved(std::vector<Recipe> listed, RecipeMaker otherwise) {
  return [listed = std::move(listed), otherwise = std::move(otherwise)](std::uint64_t index,
                                                                        Random& random) {
    const std::uint64_t turn = index - (index + 1) / 3;
    return index % 3 != 2 && turn < listed.size() ? listed[turn] : otherwise(index, random);
  };
}

/// The format's extremes and the stored adversaries alternate, so that neither kind has to wait for
/// all of the other.
std::vector<Recipe> full_size_recipes(const Problem& problem) {
  std::vector<Recipe> recipes = gen::extreme_recipes(problem.format());
  std::size_t place = 0;
  for (const auto& [name, recipe] : problem.recipes)
    recipes.insert(recipes.begin() + std::min(place += 2, recipes.size()), recipe);
  return recipes;
}

}  // namespace

Stage generator(const StageRequest& request) {
  const std::uint64_t first = scramble(request.context.seed) % 1'000'000'000 + 1;
  return {.make = [&inputs = request.context.inputs(), first](std::uint64_t index, Random&,
                                                              const Deadline& deadline) {
    return inputs.draw({}, first + index, deadline);
  }};
}

/// The generator again, with its draws pushed to patterns: the smallest n, all values equal.
Stage steered(const StageRequest& request) {
  return {.make = [&inputs = request.context.inputs()](std::uint64_t, Random& random,
                                                       const Deadline& deadline) {
    TestCase test =
        inputs.mutate(inputs.propose({}, random.bits(), deadline), random, {}, deadline);
    return inputs.vet(test, deadline) ? std::nullopt : std::optional(std::move(test));
  }};
}

Stage exhaustive(const StageRequest& request) {
  constexpr gen::Value widest = 7;
  // Each input is remembered, so that none comes twice.
  constexpr std::uint64_t most = 200'000;
  const gen::Format& format = request.context.problem.format();
  return {.count = most,
          .next = [&format, enumerator = std::make_shared<gen::Enumerator>(format, widest)] {
            const auto cells = enumerator->next();
            return cells ? std::optional(make_case(format, *cells)) : std::nullopt;
          }};
}

Stage small(const StageRequest& request) {
  return from_recipes(request, random_recipes(request, 0));
}

Stage lower_medium(const StageRequest& request) {
  return from_recipes(request, random_recipes(request, 1));
}

Stage upper_medium(const StageRequest& request) {
  return from_recipes(request, random_recipes(request, 2));
}

Stage large(const StageRequest& request) {
  return from_recipes(request, random_recipes(request, 3));
}

/// At a quarter of the size, the recipes of `full` get their turn several times sooner.
Stage quartered(const StageRequest& request) {
  const gen::Format& format = request.context.problem.format();
  std::vector<Recipe> recipes = full_size_recipes(request.context.problem);
  for (Recipe& recipe : recipes)
    recipe = gen::at_scale(format, recipe, gen::largest_size(format) / 4 + 1);
  return from_recipes(request, interleaved(std::move(recipes), random_recipes(request, 3)));
}

/// With few operations they cost less still, and keep what overflows or is linear in n.
Stage shortened(const StageRequest& request) {
  const gen::Symbol* const length = gen::length_of(request.context.problem.format());
  if (length == nullptr) return {.count = 0};
  std::vector<Recipe> recipes = full_size_recipes(request.context.problem);
  for (Recipe& recipe : recipes)
    recipe.sizes[length->full_name] =
        std::min(recipe.size_of(*length), gen::limit_of(*length)) / 16 + 1;
  return from_each_recipe(request, std::move(recipes));
}

Stage full(const StageRequest& request) {
  const Problem& problem = request.context.problem;
  const auto at_the_limits = [&problem](std::uint64_t, Random& random) {
    return gen::full_recipe(problem.format(), random);
  };
  return from_recipes(request, interleaved(full_size_recipes(problem), at_the_limits));
}

Stage boundaries(const StageRequest& request) {
  return from_recipes(request, [request](std::uint64_t index, Random& random) {
    return gen::boundary_recipe(request.context.problem.format(), *request.size, index, random);
  });
}

Stage lopsided(const StageRequest& request) {
  return from_recipes(request, [request](std::uint64_t, Random& random) {
    return gen::lopsided_recipe(request.context.problem.format(), *request.size, random);
  });
}

}  // namespace stages
}  // namespace lockstep
