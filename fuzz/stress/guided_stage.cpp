#include "fuzz/guided/guided.hpp"
#include "fuzz/stress/stage.hpp"

namespace lockstep {

/// Runs libFuzzer. The traced build has no sanitizers, so it leaves its corpus for them to see.
Stage stages::guided(const StageRequest& request) {
  const auto take_turn = [request, round = 0, left = request.guided_cases](Seconds time,
                                                                           Tally& tally) mutable {
    const Context& context = request.context;
    if (!has_libfuzzer() || request.program.runner(Build::traced) == nullptr) return Harvest{};
    const Seconds review_time = std::max(Budget::review_time, time / 20);
    GuidedResult result = fuzz_guided(context, request.program,
                                      {.corpus = request.corpus,
                                       .seed = derive_seed(context.seed, round++),
                                       .time = time,
                                       .cases = left});
    const std::uint64_t cases = result.checked + result.unchecked;
    tally.count("guided", cases);
    tally.checked += result.checked;
    tally.unchecked += result.unchecked;
    if (left) *left -= std::min(*left, cases + 1);
    if (result.failed_on && !context.inputs().vet(*result.failed_on, context.stop))
      return Harvest{.cases = {std::move(*result.failed_on)}, .is_unfinished = true};
    std::vector<TestCase> kept = read_corpus(context.inputs(), request.corpus);
    std::ranges::move(result.seeds, std::back_inserter(kept));
    Harvest harvest{.time = review_time};
    const Deadline deadline(context.stop, review_time);
    for (TestCase& test : kept) {
      if (!deadline.has_passed() && !context.inputs().vet(test, context.stop))
        harvest.cases.push_back(std::move(test));
    }
    return harvest;
  };
  return {.take_turn = take_turn, .builds = {Build::traced}};
}

}  // namespace lockstep
