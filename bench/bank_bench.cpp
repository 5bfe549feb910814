// How much of the bank a default `stress` finds, how soon, and how small it shrinks it, beside the
// usual stress test: 1,000 tiny uniform cases and 3 full-size ones.
//
//   bank_bench [only=REGEX] [skip=STAGE] [seeds=10] [first-seed=1] [shrunk-seeds=10]
//   [uniform-seeds=1]
//
// The regular expression is matched against FILE/KIND/NAME.
#include <regex>

#include "bench/bank.hpp"
#include "bench/shell.hpp"
#include "cli/workspace.hpp"
#include "fuzz/stress/stress.hpp"
#include "run/process/workers.hpp"

namespace lockstep::bench {
namespace {

/// Counterexamples up to this size count as small.
constexpr double small_size = 100;

struct Plan {
  std::string filter;
  int first_seed;
  int seeds;
  int shrunk_seeds;
  int uniform_seeds;
  Words skipped;
};

struct Score {
  int runs = 0;
  int uniform_runs = 0;
  int uniform_finds = 0;
  std::vector<double> seconds;
  std::vector<double> sizes;
  std::map<std::string, int> stages;
};

Stage usual_stress_test(const Problem& problem) {
  const auto make = [&problem](std::uint64_t index, Random& random, const Deadline& deadline) {
    gen::Recipe recipe;
    for (const gen::Symbol* size : problem.format().sizes()) {
      if (index < 1000) recipe.sizes[size->full_name] = random.between(1, 10);
    }
    return problem.inputs->draw(recipe, random.bits(), deadline);
  };
  return {.name = "uniform", .sanitize_every = 3, .make = make};
}

Score score(const Bug& bug, const Plan& plan, const fs::path& folder) {
  cli::Invocation invocation{
      .arguments = {{std::string(cli::problem_argument.name), {bug.problem}}}};
  if (!bug.stack_limit.empty()) invocation.flags["stack-limit"] = {bug.stack_limit};
  cli::Workspace workspace{cli::Setup(invocation)};
  const Program program = workspace.program({bug.write(folder)});
  workspace.build({program});
  Progress quiet;
  const auto context_for = [&](const Problem& problem, int round) {
    return Context{.problem = problem,
                   .progress = quiet,
                   .seed = static_cast<std::uint64_t>(plan.first_seed + round),
                   .workers = core_count()};
  };
  Score result{plan.seeds, plan.uniform_seeds};
  for (int round = 0; round < plan.seeds; ++round) {
    // A counterexample that stays large has no best size to compare with, and is slow to shrink.
    const bool shrinks = round < plan.shrunk_seeds && bug.kind != "slow" && bug.kind != "limits" &&
                         (result.sizes.empty() || std::ranges::min(result.sizes) <= small_size);
    const Problem problem = workspace.problem_for(program);
    const Outcome outcome =
        stress(context_for(problem, round), program,
               {.aftermath = {.shrink_time = shrinks ? Budget::shrink_time : Seconds::zero()},
                .skipped = plan.skipped});
    if (outcome.findings.empty()) continue;
    const TestCase& test = outcome.findings[0].test;
    result.seconds.push_back(outcome.search_time.count());
    if (shrinks) result.sizes.push_back(test.extent.total);
    ++result.stages[test.origin.substr(0, test.origin.find(" case"))];
  }
  for (int round = 0; round < plan.uniform_seeds; ++round) {
    const Problem problem = workspace.problem_for(program);
    result.uniform_finds +=
        !run_stages(context_for(problem, round), program, {usual_stress_test(problem)},
                    {.time = forever, .cases = 1003}, {})
             .findings.empty();
  }
  return result;
}

struct Totals {
  int bugs = 0;
  int reliable = 0;
  int shrunk = 0;
  int best = 0;
  Score all;

  void add(const Score& one) {
    ++bugs;
    reliable += 10 * std::ssize(one.seconds) >= 9 * one.runs;
    all.runs += one.runs;
    all.uniform_runs += one.uniform_runs;
    all.uniform_finds += one.uniform_finds;
    all.seconds.insert(all.seconds.end(), one.seconds.begin(), one.seconds.end());
    if (one.sizes.empty() || std::ranges::min(one.sizes) > small_size) return;
    shrunk += std::ssize(one.sizes);
    best += std::ranges::count(one.sizes, std::ranges::min(one.sizes));
  }
};

void measure(const Plan& plan) {
  const ScratchFolder folder;
  std::map<std::string, Totals> totals;
  for (const Bug& bug : load_bank()) {
    if (!std::regex_search(fmt::format("{}/{}/{}", bug.batch, bug.kind, bug.name),
                           std::regex(plan.filter)))
      continue;
    const Score result = score(bug, plan, folder.path());
    std::string stages;
    for (const auto& [stage, count] : result.stages) stages += fmt::format(" {}:{}", stage, count);
    fmt::print("{:<44} {:<9} {}/{} uniform {}/{} median {:5.2f} s max {:5.2f} s sizes [{}]{}\n",
               bug.name, bug.kind, result.seconds.size(), result.runs, result.uniform_finds,
               result.uniform_runs, median(result.seconds),
               result.seconds.empty() ? 0 : std::ranges::max(result.seconds),
               fmt::join(result.sizes, " "), stages);
    totals[bug.kind].add(result);
    totals["whole bank"].add(result);
  }
  for (const auto& [kind, total] : totals) {
    fmt::print(
        "{:<10} {} of {} bugs in 9 of 10 runs; {} of {} runs, uniform {} of {}; median {:.2f} s; "
        "{} of {} small ones at the best size\n",
        kind, total.reliable, total.bugs, total.all.seconds.size(), total.all.runs,
        total.all.uniform_finds, total.all.uniform_runs, median(total.all.seconds), total.best,
        total.shrunk);
  }
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] {
    auto given = named_arguments(
        argc, argv, {"only", "skip", "first-seed", "seeds", "shrunk-seeds", "uniform-seeds"});
    const auto count = [&](const std::string& name, int usual) {
      return given.contains(name) ? std::stoi(given[name]) : usual;
    };
    measure({given["only"],
             count("first-seed", 1),
             count("seeds", 10),
             count("shrunk-seeds", 10),
             count("uniform-seeds", 1),
             {given["skip"]}});
  });
}
