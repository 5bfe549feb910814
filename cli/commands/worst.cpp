#include "cli/examine.hpp"

namespace lockstep::cli {
namespace {

report::Entry worst_case_of(Workspace& workspace, const Context& context, const Program& program) {
  const Settings& settings = workspace.settings();
  const Store inputs = writable_store(workspace, "worst");
  make_builds(program, {Build::traced, Build::gauged}, context.workers);  // Not part of the search.
  const Stopwatch watch;
  report::Entry entry{{program}};
  WorstCase& worst = entry.worst.emplace(
      find_worst(context, program, {.time = settings.bounds().time, .recipes = settings.cases},
                 entry.outcome.tally));
  entry.outcome.search_time = watch.elapsed();
  entry.worst_input = inputs.save(file_label(program), {.text = worst.test.text});
  if (worst.test.recipe)
    write_file(fs::path(entry.worst_input).replace_extension(".toml"),
               gen::to_toml(*worst.test.recipe));
  if (!worst.suspect) return entry;
  const Store findings = writable_store(workspace, "findings");
  // What breaks a limit is wanted at full size.
  const bool shrinks = worst.suspect->judgement.verdict == Verdict::wrong_answer;
  pursue(context, {&findings, shrinks ? settings.shrink_time : Seconds::zero()},
         *std::exchange(worst.suspect, {}), entry.outcome);
  return entry;
}

ExitCode run_worst(const Invocation& invocation) {
  return publish(Setup(invocation), [](Workspace& workspace, Publisher& publisher) {
    require_inputs(workspace);
    examine(workspace, named_programs(workspace), publisher,
            std::bind_front(worst_case_of, std::ref(workspace)));
  });
}

}  // namespace

Command worst_command() {
  return {.name = "worst",
          .summary = "Search for the legal input that costs a program most",
          .arguments = {problem_argument, program_argument},
          .settings = "Problem Running Output seed search-time cases jobs no-adversaries",
          .examples = "  lockstep worst -p array mine.cpp --time-limit 1s",
          .run = run_worst};
}

}  // namespace lockstep::cli
