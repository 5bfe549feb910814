#include "fuzz/stress/stage.hpp"
#include "fuzz/worst/evolve.hpp"

namespace lockstep {

/// Breeds recipes for their cost, and leaves the promising ones at full size.
Stage stages::worst(const StageRequest& request) {
  const auto take_turn = [request](Seconds time, Tally& tally) {
    Shortlist shortlist =
        evolve(request.context, request.program, {.time = time, .stop_when_sure = true});
    tally.count("worst", shortlist.cases);
    shortlist.recipes.resize(shortlist.promising);
    Harvest harvest{.recipes = std::move(shortlist.recipes), .time = time};
    if (shortlist.crash) harvest.cases.push_back(std::move(*shortlist.crash));
    return harvest;
  };
  return {.take_turn = take_turn, .builds = {Build::traced}};
}

}  // namespace lockstep
