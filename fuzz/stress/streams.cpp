#include "fuzz/stress/streams.hpp"

#include "gen/recipe/enumerate.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"
#include "judge/helpers.hpp"

namespace lockstep {
namespace {

using gen::Recipe;
using RecipeMaker = std::function<Recipe(std::uint64_t index, Random& random)>;

auto from_recipes(const gen::Format& format, RecipeMaker recipe_for) {
  return [&format, recipe_for = std::move(recipe_for)](std::uint64_t index, Random& random) {
    const Recipe recipe = recipe_for(index, random);
    return std::optional(make_test(format, recipe, random.bits()));
  };
}

Stream exhaustive_stream(const gen::Format& format) {
  constexpr gen::Value widest = 7;
  // Each input is remembered, so that none comes twice.
  constexpr std::uint64_t most = 200'000;
  auto enumerator = std::make_shared<gen::Enumerator>(format, widest);
  const auto make = [&format, enumerator](std::uint64_t index, Random&) {
    const auto input = index < most ? enumerator->next() : std::nullopt;
    return input ? std::optional(make_test(format, *input)) : std::nullopt;
  };
  return {"exhaustive", 2, 100, 0, 16, make, true};
}

Stream generator_stream(const Problem& problem, std::uint64_t seed) {
  // Generators read their seed with atoi.
  const std::uint64_t first = scramble(seed) % 1'000'000'000 + 1;
  const auto make = [&problem, first](std::uint64_t index, Random&) {
    auto test = run_generator(problem, first + index);
    if (test) test->seed = first + index;
    return test;
  };
  return {"generator", 1, 1, 0, 8, make};
}

/// Takes turns between the listed recipes, while they last, and those that `otherwise` makes.
RecipeMaker interleaved(std::vector<Recipe> listed, RecipeMaker otherwise) {
  return [listed = std::move(listed), otherwise = std::move(otherwise)](std::uint64_t index,
                                                                        Random& random) {
    const std::uint64_t turn = index - (index + 1) / 3;
    return index % 3 != 2 && turn < listed.size() ? listed[turn] : otherwise(index, random);
  };
}

}  // namespace

std::vector<Stream> plan_streams(const Problem& problem, std::uint64_t seed,
                                 bool with_stored_recipes) {
  if (problem.generator) return {generator_stream(problem, seed)};
  if (!problem.format) return {};
  const gen::Format& format = *problem.format;
  const auto swarm = [&format](gen::Value least, gen::Value most) {
    return from_recipes(format, [=, &format](std::uint64_t, Random& random) {
      return gen::recipe_up_to(format, random.logarithmic(least, most), random);
    });
  };
  std::vector<Recipe> full = gen::extreme_recipes(format);
  if (with_stored_recipes) {
    // Every other one, so that neither kind has to wait for all of the other.
    std::size_t place = 0;
    for (const auto& [name, recipe] : problem.recipes)
      full.insert(full.begin() + std::min(place += 2, full.size()), recipe);
  }
  const auto at_the_limits = [&format](std::uint64_t, Random& random) {
    return gen::full_recipe(format, random);
  };
  // At a quarter of the size, the same recipes get their turn several times sooner.
  std::vector<Recipe> quartered;
  for (const Recipe& recipe : full)
    quartered.push_back(gen::at_scale(format, recipe, gen::largest_size(format) / 4 + 1));
  // With few operations they cost less still, and keep what overflows or is linear in n.
  std::vector<Recipe> shortened;
  for (Recipe recipe : gen::length_of(format) == nullptr ? std::vector<Recipe>{} : full) {
    const gen::Symbol& length = *gen::length_of(format);
    recipe.sizes[length.full_name] =
        std::min(recipe.size_of(length), gen::limit_of(length)) / 16 + 1;
    shortened.push_back(std::move(recipe));
  }
  const auto large = [&format](std::uint64_t, Random& random) {
    return gen::recipe_up_to(format, random.logarithmic(8000, 120'000), random);
  };
  std::vector<Stream> streams = {
      exhaustive_stream(format),
      {"small", 13, 660, 0, 16, swarm(3, 150)},
      {"medium", 8, 120, 0.03, 8, swarm(150, 1500)},
      {"medium", 10, 30, 0.1, 8, swarm(1500, 8000)},
      {"large", 8, 5, 0.8, 6, from_recipes(format, large), false, true},
      {"large", 7, 1, 0.8, 6, from_recipes(format, interleaved(std::move(quartered), large)), false,
       true},
      {"lopsided", 12, 2, 0.5, 8,
       from_recipes(format, [shortened](std::uint64_t index, Random&) { return shortened[index]; }),
       false, true, shortened.size()},
      {"full", 28, 4, 0.5, 8, from_recipes(format, interleaved(std::move(full), at_the_limits)),
       false, true}};
  // Each size has streams of its own, since a large n may cost a hundredth of what a large q does.
  const auto sizes = format.sizes();
  const auto parts = static_cast<double>(sizes.size());
  for (const gen::Symbol* size : sizes) {
    const auto boundary = [&format, size](std::uint64_t index, Random& random) {
      return gen::boundary_recipe(format, *size, index, random);
    };
    const auto lopsided = [&format, size](std::uint64_t, Random& random) {
      return gen::lopsided_recipe(format, *size, random);
    };
    streams.push_back(
        {"boundaries", 14 / parts, 60 / parts, 0.15, 3, from_recipes(format, boundary)});
    streams.push_back(
        {"lopsided", 12 / parts, 12 / parts, 0.15, 3, from_recipes(format, lopsided)});
  }
  for (std::size_t i = 0; i < streams.size(); ++i) streams[i].salt = i;
  return streams;
}

Stream listed_stream(std::string name, TestList tests) {
  constexpr double before_all = 1e12;
  auto make = [load = std::move(tests.load)](std::uint64_t index, Random&) {
    return std::optional(load(index));
  };
  return {.name = std::move(name),
          .time_share = before_all,
          .case_share = before_all,
          .make = std::move(make),
          .count = tests.count};
}

}  // namespace lockstep
