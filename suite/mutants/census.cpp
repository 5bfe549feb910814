#include "suite/mutants/census.hpp"

#include "base/text.hpp"
#include "fuzz/stress/stage.hpp"
#include "run/process/workers.hpp"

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

class CensusTaker {
 public:
  CensusTaker(const Context& context, Brood& brood, const std::vector<Subtask>& subtasks)
      : context_(context), brood_(brood), subtasks_(subtasks), alive_(brood.all()) {}

  Census take() {
    census_.undecided = brood_.all().size() - census_.rejected.size() - census_.exposed.size();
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
      std::erase_if(batch, [&](const TestCase& test) {
        return subtasks_of(test, subtasks_, context_.stop).empty();
      });
      for (const auto& [mutant, index] : brood_.sift(alive_, batch))
        census_.exposed[mutant] = batch[index];
      for (const TestCase& test : batch) bytes += test.answer ? test.answer->text.size() : 0;
      if (!batch.empty())
        work_left -=
            work_on(batch.back()) * static_cast<double>(batch.size() * (alive_.size() + 1));
    }
  }

 private:
  /// In executed blocks, which unlike time are the same in every run. Clearing memory executes
  /// none, so that is added, coarsely.
  double work_on(const TestCase& test) const {
    constexpr std::size_t coarse_bytes = 8 * mebibyte;
    constexpr double work_to_clear_them = 1.5e7;
    const Runner* const traced = brood_.solution().runner(Build::traced);
    if (traced == nullptr) return 0;
    const Run run = traced->run(
        {.input = test.text, .time = Budget::diagnosis_time, .deadline = context_.stop});
    const std::size_t memory = run.peak_bytes / coarse_bytes;
    double work = work_to_clear_them * static_cast<double>(memory);
    for (const auto [count, address] : run.trace->blocks) work += count;
    return work;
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
  return taker.take();
}

}  // namespace lockstep::mutants
