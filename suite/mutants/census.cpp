#include "suite/mutants/census.hpp"

#include "base/text.hpp"
#include "fuzz/stress/stage.hpp"
#include "fuzz/worst/evolve.hpp"
#include "fuzz/worst/probe.hpp"
#include "run/process/workers.hpp"
#include "suite/work.hpp"

namespace lockstep::mutants {
namespace {

/// A stage gives so many times its share of a thousand cases. It ends sooner once they and their
/// answers are this long in all, or have cost the mutants this much work, and so much for each.
constexpr double cases_per_share = 3;
constexpr std::size_t bytes_per_stage = 8 * mebibyte;
constexpr double work_per_stage = 4e9;
constexpr double work_per_case = 1e7;
constexpr std::uint64_t generated_cases = 1500;
constexpr std::size_t largest_batch = 48;

/// A few, with the costliest that breeding found first.
std::vector<gen::Recipe> slow_recipes(const Context& context, const Program& program) {
  constexpr std::uint64_t recipes_to_breed = 500;
  constexpr std::size_t most = 8;
  const Deadline deadline(context.stop, Budget::slow_mutant_time);
  auto [recipes, promising, cases, crash] =
      evolve(context, program,
             {.time = deadline.left(),
              .recipes = affordable_runs(context, program, recipes_to_breed),
              .stop_when_sure = true});
  recipes.resize(std::max<std::size_t>(promising, 1));
  for (Probe probe(context, program); !probe.is_done() && !deadline.has_passed();)
    std::ranges::move(probe.look(deadline), std::back_inserter(recipes));
  recipes.resize(std::min(recipes.size(), most));
  return recipes;
}

class CensusTaker {
 public:
  CensusTaker(const Context& context, Brood& brood, const std::vector<Subtask>& subtasks)
      : context_(context), brood_(brood), subtasks_(subtasks), alive_(brood.all()) {}

  Census take() {
    census_.undecided = undecided().size();
    return std::move(census_);
  }

  void run_suite(std::vector<Candidate*> tests) {
    // Cheap tests reject most mutants. For the rest, the largest is best: one that is slow would
    // crawl through all those between.
    std::ranges::stable_sort(tests, {}, [](const Candidate* each) {
      const double size = each->test.extent.total;
      return std::pair(size > Budget::cheap_size, size > Budget::cheap_size ? -size : size);
    });
    for (std::size_t i = 0; i < tests.size() && !alive_.empty(); ++i) {
      report(fmt::format("test {} of {}", i + 1, tests.size()));
      std::vector<TestCase> batch = {tests[i]->load()};
      for (const auto& [mutant, index] : brood_.sift(alive_, batch))
        census_.rejected[mutant] = tests[i];
    }
  }

  void run_stage(const Stage& stage) {
    const std::uint64_t count = std::min(
        stage.count, context_.inputs().follows_recipes()
                         ? static_cast<std::uint64_t>(cases_per_share * stage.share.cases + 1)
                         : generated_cases);
    std::size_t bytes = 0;
    double work_left = work_per_stage + work_per_case * static_cast<double>(count);
    for (std::uint64_t first = 0;
         first < count && bytes < bytes_per_stage && work_left > 0 && !alive_.empty();) {
      report(fmt::format("looking for an input, in the stage {}", stage.name));
      // Batches grow for as long as their cases are short.
      const bool is_light = bytes <= first * Budget::cheap_bytes;
      const std::size_t size = std::clamp<std::size_t>(is_light ? first : 0, 2, largest_batch);
      std::vector<TestCase> batch = draw(stage, first, std::min<std::size_t>(size, count - first));
      first += size;
      for (const TestCase& test : batch) bytes += test.text.size();
      batch = expose_by(std::move(batch));
      for (const TestCase& test : batch) bytes += test.answer ? test.answer->text.size() : 0;
      if (!batch.empty())
        work_left -= work_on(context_, brood_.solution(), batch.back()) *
                     static_cast<double>(batch.size() * (alive_.size() + 1));
    }
  }

  /// A mutant that drops a shortcut gives the same answers, and is wrong only in being slow. Since
  /// the answers stay, all that are left can be searched as one program.
  void run_slow_inputs() {
    // Those that were set aside come back, unless they are slow on anything.
    alive_ = undecided();
    if (auto tiny = tiny_case(context_)) expose_by({std::move(*tiny)});
    const std::optional<Program> careless = brood_.together(alive_);
    if (!careless || careless->runner(Build::traced) == nullptr) return;
    report("looking for slow inputs");
    for (const gen::Recipe& recipe : slow_recipes(context_, *careless)) {
      auto test = context_.inputs().draw(recipe, context_.seed, context_.stop);
      if (!test || expose_by({*test}).empty()) continue;
      if (!census_.costliest) census_.costliest = std::move(test);
    }
  }

 private:
  /// Those that are alive, and those that were set aside as slow.
  Selection undecided() const {
    Selection left = brood_.all();
    std::erase_if(left, [&](std::size_t mutant) {
      return census_.rejected.contains(mutant) || census_.exposed.contains(mutant);
    });
    return left;
  }

  /// Returns the cases that some subtask allows, which are the ones that it tries.
  std::vector<TestCase> expose_by(std::vector<TestCase> batch) {
    std::erase_if(batch, [&](const TestCase& test) {
      return subtasks_of(test, subtasks_, context_.stop).empty();
    });
    for (const auto& [mutant, index] : brood_.sift(alive_, batch))
      census_.exposed[mutant] = batch[index];
    return batch;
  }

  std::vector<TestCase> draw(const Stage& stage, std::uint64_t first, std::size_t count) const {
    std::vector<std::optional<TestCase>> made(count);
    for_each_index(count, stage.next ? 1 : context_.workers, [&](std::size_t i) {
      // Other cases than those of `stress` with this seed, which the solution has often met.
      Random random(derive_seed(derive_seed(~context_.seed, stage.salt), first + i));
      made[i] = stage.next ? stage.next() : stage.make(first + i, random, context_.stop);
      if (stage.next && made[i] && context_.inputs().vet(*made[i], context_.stop)) made[i].reset();
    });
    std::vector<TestCase> cases;
    for (std::optional<TestCase>& test : made) {
      if (test && test->origin.empty()) test->origin = "the search for a mutant's fault";
      if (test) cases.push_back(std::move(*test));
    }
    return cases;
  }

  void report(std::string_view doing) const {
    context_.progress.status(
        fmt::format("{} left: {}", counted(std::ssize(alive_), "mutant"), doing));
  }

  const Context& context_;
  Brood& brood_;
  const std::vector<Subtask>& subtasks_;
  Selection alive_;
  Census census_;
};

}  // namespace

Census take_census(const Context& context, Brood& brood, std::vector<Candidate*> tests,
                   const std::vector<Subtask>& subtasks) {
  CensusTaker taker(context, brood, subtasks);
  taker.run_suite(std::move(tests));
  if (!context.inputs().can_draw()) return taker.take();
  std::vector<Stage> plan = plan_stages({context, brood.solution()});
  std::ranges::stable_sort(plan, {}, [](const Stage& stage) { return stage.share.pace; });
  for (const Stage& stage : plan) {
    if (stage.share.pace != Share::Pace::first && !stage.take_turn) taker.run_stage(stage);
  }
  if (context.inputs().follows_recipes()) taker.run_slow_inputs();
  return taker.take();
}

}  // namespace lockstep::mutants
