#include "suite/variety.hpp"

#include "base/text.hpp"
#include "fuzz/stress/answer_class.hpp"
#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// Tests are replaced this many at a time, until a whole round finds nothing.
constexpr std::size_t round_size = 6;

/// A case with about the sizes of `dull` and another answer.
std::optional<TestCase> other_answer(const Context& context, const TestMaker& maker,
                                     const Candidate& dull, bool on_the_edge) {
  const gen::Format& format = context.problem.format();
  Random random(derive_seed(context.seed, dull.input_hash));
  const int tries_per_size = std::clamp(context.problem.cheap_runs() / 25, 4, 24);
  std::optional<TestCase> dull_twin;
  for (gen::Value divisor = 1;
       divisor == 1 || static_cast<double>(divisor) < dull.test.extent.total; divisor *= 4) {
    for (int tries = 0; tries < tries_per_size; ++tries) {
      gen::Recipe recipe = gen::random_recipe(
          format, std::max<gen::Value>(1, dull.test.extent.total / divisor), random);
      for (const auto& [name, size] : dull.test.recipe.value_or(gen::Recipe{}).sizes)
        recipe.sizes[name] = (size + divisor - 1) / divisor;
      for (const gen::Symbol* size : format.sizes())
        recipe.sizes.try_emplace(size->full_name, gen::limit_of(*size) / divisor + 1);
      auto test = maker.draw(context.inputs(), recipe, random.bits() % 1'000'000);
      if (!test) break;
      if (!test->is_cheap()) tries += 3;
      if (answer_class(test->answer->text) == dull.answer_class) {
        dull_twin = std::move(test);
        continue;
      }
      // What first gives another answer is often trivial, such as a maze without walls. The hard
      // cases lie where that answer is about to turn dull.
      if (!on_the_edge || !dull_twin || !test->is_cheap() || !context.inputs().follows_recipes())
        return test;
      return narrow_step(context, {std::move(*dull_twin), std::move(*test)}, random,
                         Budget::full_patience, context.stop)
          .outside;
    }
  }
  return std::nullopt;
}

/// `part` is of `group`.
void vary_among(const Context& context, TestMaker& maker, std::span<Candidate> part,
                const std::vector<Candidate>& group) {
  if (part.empty()) return;
  std::map<std::string, std::size_t> counts;
  for (const Candidate& test : part) ++counts[test.answer_class];
  const auto commonest =
      std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second);
  const auto& [dull, dull_count] = *commonest;
  std::vector<Candidate*> spare;
  for (Candidate& test : part) {
    if (test.answer_class == dull && is_drawn_at_random(test.kind)) spare.push_back(&test);
  }
  const auto is_too_common = [&] { return 3 * commonest->second > part.size(); };
  for (std::size_t done = 0; done < spare.size() && is_too_common(); done += round_size) {
    context.progress.status(fmt::format("looking for other answers than `{}`", shortened(dull)));
    std::vector<std::optional<Candidate>> found(std::min(round_size, spare.size() - done));
    for_each_index(found.size(), context.workers, [&](std::size_t i) {
      if (auto test = other_answer(context, maker, *spare[done + i], i % 3 != 2))
        found[i] = maker.adopt("varied", std::move(*test));
    });
    const std::size_t before = dull_count;
    for (std::size_t i = 0; i < found.size(); ++i) {
      // With only YES and NO, half of each is the best that can be had.
      if (!found[i] || counts[found[i]->answer_class] + 1 >= dull_count ||
          std::ranges::count(group, found[i]->input_hash, &Candidate::input_hash) > 0)
        continue;
      --commonest->second;
      ++counts[found[i]->answer_class];
      *spare[done + i] = std::move(*found[i]);
    }
    if (dull_count == before) break;
  }
}

}  // namespace

void vary_answers(const Context& context, TestMaker& maker, std::vector<Candidate>& group) {
  if (!context.trial().compares_outputs()) return;
  // Small tests catch wrong ideas and large ones slow programs, so neither can stand in for the
  // other.
  const auto large = std::ranges::stable_partition(
      group, [](const Candidate& each) { return each.test.extent.total <= Budget::instant_size; });
  vary_among(context, maker, {group.begin(), large.begin()}, group);
  vary_among(context, maker, large, group);
}

}  // namespace lockstep
