#include "fuzz/stress/stage.hpp"
#include "fuzz/worst/evolve.hpp"

namespace lockstep {

/// Breeds recipes for their cost, and leaves the promising ones at full size.
Stage stages::worst(const StageRequest& request) {
  return {.take_turn = [request](Seconds time, Tally& tally) {
    const Context& context = request.context;
    Shortlist shortlist = evolve(context, request.program, {.time = time, .stop_when_sure = true});
    tally.count("worst", shortlist.cases);
    Harvest harvest{.time = time};
    if (shortlist.crash) harvest.cases.push_back(std::move(*shortlist.crash));
    for (const gen::Recipe& recipe : std::span(shortlist.recipes).first(shortlist.promising)) {
      if (auto test = context.inputs().draw(recipe, context.seed, context.stop))
        harvest.cases.emplace_back(std::move(*test)).origin = worst_origin;
    }
    return harvest;
  }};
}

}  // namespace lockstep
