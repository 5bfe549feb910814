#include "suite/large_answers.hpp"

#include <sstream>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "fuzz/worst/meter.hpp"
#include "gen/recipe/extremes.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"
#include "run/process/workers.hpp"
#include "suite/work.hpp"

namespace lockstep {
namespace {

/// Recipes are compared at the first scale, and values are changed at the second.
constexpr gen::Value recipe_scale = 200;
constexpr gen::Value value_scale = 6;
constexpr std::uint64_t recipes_to_try = 800;
constexpr std::uint64_t edits_to_try = 3000;
constexpr std::size_t climbing_batch = 16;

/// Without its sign.
double largest_integer(const std::string& output) {
  double largest = 0;
  std::istringstream tokens(output);
  for (std::string token; tokens >> token;)
    largest = std::max(largest, std::abs(static_cast<double>(parse_integer(token).value_or(0))));
  return largest;
}

template <class Point>
struct Summit {
  Point point;
  double height = 0;
};

enum class LevelGround { stay, wander };

/// Starts from the highest of `batch`, and then tries neighbours of the highest so far.
template <class Point>
Summit<Point> climb(const Context& context, std::vector<Point> batch, std::uint64_t tries,
                    LevelGround level, const auto& height_of, const auto& neighbour_of) {
  Summit<Point> summit{batch[0]};
  for (std::uint64_t tried = 0; tried < tries; tried += climbing_batch) {
    std::vector<double> heights(batch.size());
    for_each_index(batch.size(), context.workers,
                   [&](std::size_t i) { heights[i] = height_of(batch[i]); });
    const auto best = std::ranges::max_element(heights);
    if (level == LevelGround::wander ? *best >= summit.height : *best > summit.height)
      summit = {batch[best - heights.begin()], *best};
    batch.clear();
    while (batch.size() < climbing_batch) batch.push_back(neighbour_of(summit.point));
  }
  return summit;
}

}  // namespace

std::vector<TestCase> cases_with_large_answers(const Context& context, const Program& solution) {
  context.progress.status("looking for the largest answers");
  const gen::Format& format = context.problem.format();
  const InputSpace& inputs = context.inputs();
  Random random(derive_seed(context.seed, hash_of("large answers")));
  const auto draw = [&](const gen::Recipe& recipe, gen::Value scale) {
    return inputs.draw(gen::at_scale(format, recipe, fitting_scale(format, recipe, scale)),
                       context.seed, context.stop);
  };
  const auto printed_on = [&](const TestCase& test) {
    const Run run = solution.plain().run({.input = test.text, .deadline = context.stop});
    return run.succeeded() ? largest_integer(run.output) : 0;
  };

  const auto [recipe, height] = climb(
      context, gen::extreme_recipes(format), affordable_runs(context, solution, recipes_to_try),
      LevelGround::stay,
      [&](const gen::Recipe& each) {
        const auto test = draw(each, recipe_scale);
        return test ? printed_on(*test) : 0;
      },
      [&](gen::Recipe each) {
        each.description.clear();
        return gen::mutate_recipe(format, std::move(each), gen::largest_size(format), random);
      });
  const auto start = draw(recipe, value_scale);
  const auto full = inputs.draw(recipe, context.seed, context.stop);
  if (height == 0 || !start || !full) return {};

  Summit<TestCase> tiny = climb(
      context, std::vector{*start}, affordable_runs(context, solution, edits_to_try),
      LevelGround::wander,
      [&](TestCase& test) {
        const bool is_allowed =
            std::ranges::equal(test.extent.sizes, start->extent.sizes, std::less_equal{}) &&
            !inputs.vet(test, context.stop);
        return is_allowed ? printed_on(test) : -1;
      },
      [&](const TestCase& test) { return inputs.mutate(test, random, {}, context.stop); });
  tiny.point.origin = "the search for a large answer";
  return {*full, std::move(tiny.point)};
}

}  // namespace lockstep
