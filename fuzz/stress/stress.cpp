#include "fuzz/stress/stress.hpp"

#include "fuzz/guided/guided.hpp"
#include "fuzz/stress/machine_search.hpp"

namespace lockstep {
namespace {

constexpr const char* without_libfuzzer =
    "there is no guided fuzzing, as this lockstep was built without libFuzzer; install clang's "
    "runtime (libclang-rt-dev or compiler-rt) and build it again";

std::optional<std::string> missing_evidence(const Context& context, const Tally& tally) {
  if (auto starvation = context.inputs().starvation()) return starvation;
  if (tally.cases == 0) return "no case was judged";
  return context.trial().missing_evidence(tally);
}

/// Lists the lines that neither the corpus nor a few cases of each stage reach.
void find_unreached(const Context& context, const fs::path& corpus,
                    const std::vector<Stage>& stages, Outcome& outcome) {
  const Source& source = outcome.program.source();
  if (source.language.family != Language::Family::native) return;
  context.progress.status(fmt::format("{}: looking for lines never reached", source.name));
  try {
    std::vector<std::string> inputs;
    for (TestCase& test : read_corpus(context.inputs(), corpus)) {
      if (!context.inputs().vet(test, context.stop)) inputs.push_back(std::move(test.text));
    }
    Random random(context.seed);
    for (const Stage& stage : stages) {
      const auto count =
          std::min(stage.count, 1 + static_cast<std::uint64_t>(stage.share.cases / 4));
      for (std::uint64_t index = 0; stage.make && index < count; ++index) {
        if (auto test = stage.make(index, random, context.stop))
          inputs.push_back(std::move(test->text));
      }
    }
    outcome.unreached = outcome.program.unreached_lines(inputs, context.stop);
  } catch (const Error& error) {
    context.progress.warn(error.what());
  } catch (const Cancelled&) {
    return;
  }
}

}  // namespace

Outcome run_stages(const Context& context, const Program& program, std::vector<Stage> stages,
                   const SearchBounds& bounds, const Aftermath& aftermath,
                   std::size_t most_findings) {
  Outcome outcome{program};
  try {
    Search search(context, std::move(stages), bounds, outcome);
    while (outcome.findings.size() < most_findings) {
      std::optional<Suspect> suspect = search.next_failure();
      if (!suspect) break;
      pursue(context, aftermath, std::move(*suspect), outcome);
    }
  } catch (const Cancelled&) {
    context.progress.status("interrupted");
  }
  if (outcome.findings.empty()) outcome.missing_evidence = missing_evidence(context, outcome.tally);
  for (const std::string& problem : program.build_problems()) context.progress.warn(problem);
  program.rest();
  return outcome;
}

Outcome stress(const Context& context, const Program& program, const StressOptions& options) {
  if (is_machine(program.source())) return stress_machine(context, program, options);
  const ScratchFolder corpus;
  std::vector<Stage> stages =
      plan_stages({context, program, options.aftermath.store, corpus.path()});
  std::erase_if(stages, [&](const Stage& stage) {
    return std::ranges::count(options.skipped, stage.name) > 0 ||
           (stage.take_turn && options.bounds.time < Budget::least_time_for_turns);
  });
  Outcome outcome = run_stages(context, program, stages, options.bounds, options.aftermath);
  if (!has_libfuzzer() && outcome.findings.empty() &&
      program.source().language.family == Language::Family::native)
    context.progress.warn(without_libfuzzer);
  outcome.is_thin =
      !options.bounds.cases && outcome.tally.checked + outcome.tally.unchecked < Budget::thin_cases;
  if (options.find_unreached) find_unreached(context, corpus.path(), stages, outcome);
  return outcome;
}

Outcome campaign(const Context& context, const Program& program, const StressOptions& options,
                 const fs::path& corpus) {
  if (is_machine(program.source()))
    fail(
        "{} is a machine, which `lockstep stress` guides by coverage; docs/machines.md says how to "
        "build it for libFuzzer",
        program.name());
  if (!has_libfuzzer()) fail("{}", without_libfuzzer);
  if (program.runner(Build::traced) == nullptr) {
    const auto problems = program.build_problems();
    fail("{}", problems.empty() ? "guided fuzzing needs C or C++ source; `lockstep stress` takes " +
                                      program.name()
                                : problems.back());
  }
  create_folder(corpus);
  const StageRequest request{context, program, options.aftermath.store, corpus,
                             options.bounds.cases};
  std::vector<Stage> plan = plan_stages(request);
  std::erase_if(plan, [](const Stage& stage) { return stage.share.pace != Share::Pace::first; });
  plan.push_back({.name = "guided",
                  .share = {Share::Pace::turn},
                  .take_turn = stages::guided(request).take_turn});
  Outcome outcome = run_stages(context, program, std::move(plan), {.time = options.bounds.time},
                               options.aftermath);
  if (outcome.findings.empty()) find_unreached(context, corpus, {}, outcome);
  return outcome;
}

Outcome replay(const Context& context, const Program& program, Stage given,
               const Aftermath& aftermath) {
  if (is_machine(program.source())) return replay_machine(context, program, given, aftermath);
  const std::uint64_t count = given.count;
  return run_stages(context, program, {std::move(given)}, {.time = forever, .cases = count},
                    aftermath, count);
}

}  // namespace lockstep
