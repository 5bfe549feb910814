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
/// A climb ends sooner once the solution has done this much.
constexpr double work_per_climb = 1e9;

/// Without its sign.
double largest_integer(const std::string& output) {
  double largest = 0;
  std::istringstream tokens(output);
  for (std::string token; tokens >> token;)
    largest = std::max(largest, std::abs(static_cast<double>(parse_integer(token).value_or(0))));
  return largest;
}

/// What the solution printed on one case, and what that cost.
struct Reading {
  double height = -1;
  double work = 0;
};

template <class Point>
struct Summit {
  Point point;
  double height = 0;
};

enum class LevelGround { stay, wander };

/// Starts from the highest of `batch`, and then tries neighbours of the highest so far.
template <class Point>
Summit<Point> climb(const Context& context, std::vector<Point> batch, std::uint64_t tries,
                    LevelGround level, const auto& read, const auto& neighbour_of) {
  Summit<Point> summit{batch[0]};
  for (double work = 0; tries > 0 && work < work_per_climb;) {
    std::vector<Reading> readings(batch.size());
    for_each_index(batch.size(), context.workers,
                   [&](std::size_t i) { readings[i] = read(batch[i]); });
    for (const Reading& reading : readings) work += reading.work;
    const auto best = std::ranges::max_element(readings, {}, &Reading::height);
    if (level == LevelGround::wander ? best->height >= summit.height : best->height > summit.height)
      summit = {batch[best - readings.begin()], best->height};
    batch.clear();
    for (; batch.size() < climbing_batch && tries > 0; --tries)
      batch.push_back(neighbour_of(summit.point));
  }
  return summit;
}

}  // namespace

std::vector<TestCase> cases_with_large_answers(const Context& context, const Program& solution) {
  const Runner* const traced = solution.runner(Build::traced);
  if (traced == nullptr) return {};
  context.progress.status("looking for the largest answers");
  const gen::Format& format = context.problem.format();
  const InputSpace& inputs = context.inputs();
  Random random(derive_seed(context.seed, hash_of("large answers")));
  const auto draw = [&](const gen::Recipe& recipe, gen::Value scale) {
    return inputs.draw(gen::at_scale(format, recipe, fitting_scale(format, recipe, scale)),
                       context.seed, context.stop);
  };
  const auto read = [&](const TestCase& test) {
    const Run run = traced->run({.input = test.text, .deadline = context.stop});
    return Reading{run.succeeded() ? largest_integer(run.output) : -1, work_of(run)};
  };

  const auto [recipe, height] = climb(
      context, gen::extreme_recipes(format), recipes_to_try, LevelGround::stay,
      [&](const gen::Recipe& each) {
        const auto test = draw(each, recipe_scale);
        return test ? read(*test) : Reading{};
      },
      [&](gen::Recipe each) {
        each.description.clear();
        return gen::mutate_recipe(format, std::move(each), gen::largest_size(format), random);
      });
  const auto start = draw(recipe, value_scale);
  const auto full = height > 0 ? inputs.draw(recipe, context.seed, context.stop) : std::nullopt;
  if (!start || !full) return {};

  Summit<TestCase> tiny = climb(
      context, std::vector{*start}, edits_to_try, LevelGround::wander,
      [&](TestCase& test) {
        const bool is_allowed =
            std::ranges::equal(test.extent.sizes, start->extent.sizes, std::less_equal{}) &&
            !inputs.vet(test, context.stop);
        return is_allowed ? read(test) : Reading{};
      },
      [&](const TestCase& test) { return inputs.mutate(test, random, {}, context.stop); });
  tiny.point.origin = "the search for a large answer";
  return {*full, std::move(tiny.point)};
}

}  // namespace lockstep
