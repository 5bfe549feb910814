// Stages that know how programs are usually broken, and look at this one to choose.
#include "fuzz/stress/stage.hpp"
#include "fuzz/worst/constants.hpp"
#include "fuzz/worst/probe.hpp"
#include "gen/adversary/numbers.hpp"
#include "gen/adversary/words.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep::stages {

Stage special(const StageRequest& request) {
  return from_each_recipe(request, gen::special_value_recipes(request.context.problem.format(),
                                                              constants_of(request.program)));
}

Stage collisions(const StageRequest& request) {
  return from_each_recipe(request, gen::colliding_word_recipes(request.context.problem.format(),
                                                               constants_of(request.program)));
}

/// The constructions that aim at a wrong answer, at sizes that a reference can answer.
Stage constructed(const StageRequest& request) {
  const gen::Format& format = request.context.problem.format();
  const auto recipes = gen::constructed_recipes(format, gen::Construction::Aim::answer);
  if (recipes.empty()) return {.count = 0};
  return from_recipes(request, [&format, recipes](std::uint64_t index, Random& random) {
    gen::Recipe recipe = recipes[index % recipes.size()];
    // The first of each is large, so that it has the queries that it needs.
    const gen::Value scale =
        index < recipes.size() ? 1500 : random.logarithmic(2, Budget::cheap_size);
    for (const gen::Symbol* size : format.sizes())
      recipe.sizes.try_emplace(size->full_name, random.between(scale / 2, scale));
    gen::fit_to(format, recipe, 8 * static_cast<double>(scale) + 100, random);
    return recipe;
  });
}

/// The constructions that aim at time, at full size, but only those that the probe speaks for.
Stage probe(const StageRequest& request) {
  const auto take_turn = [request, probe = std::shared_ptr<Probe>()](Seconds time,
                                                                     Tally& tally) mutable {
    const Context& context = request.context;
    if (!probe) probe = std::make_shared<Probe>(context, request.program);
    const std::uint64_t runs_before = probe->meter().runs();
    Harvest harvest{.recipes = probe->look({context.stop, time}), .time = 4 * time};
    tally.count("probe", probe->meter().runs() - runs_before);
    if (auto crash = probe->meter().take_crash()) harvest.cases.push_back(std::move(*crash));
    harvest.is_unfinished = !probe->is_done();
    return harvest;
  };
  return {.take_turn = take_turn, .builds = {Build::traced, Build::gauged}};
}

}  // namespace lockstep::stages
