#include "cli/examine.hpp"
#include "fuzz/stress/stress.hpp"

namespace lockstep::cli {
namespace {

ExitCode run_fuzz(const Invocation& invocation) {
  const ExitCode code = publish(Setup(invocation), [](Workspace& workspace, Publisher& publisher) {
    const Settings& settings = workspace.settings();
    if (!tests_only_machines(workspace)) require_inputs(workspace);
    const Store store = writable_store(workspace, "findings");
    examine(workspace, named_programs(workspace), publisher,
            [&](Context context, const Program& program) {
              const fs::path corpus = workspace.folder_for("corpus") / file_label(program);
              context.seed = derive_seed(context.seed, settings.shard.index);
              const StressOptions options{.bounds = settings.bounds(),
                                          .aftermath = {&store, settings.shrink_time}};
              return report::Entry{.outcome = campaign(context, program, options, corpus),
                                   .corpus = corpus};
            });
  });
  // A campaign has no end of its own to miss.
  return code == was_interrupted ? nothing_found : code;
}

}  // namespace

Command fuzz_command() {
  return {.name = "fuzz",
          .summary = "Run a long libFuzzer campaign, with a corpus that persists",
          .arguments = {problem_argument, program_argument},
          .settings = "Problem Running Output seed search-time shrink-time cases jobs shard",
          .examples = "  lockstep fuzz -p array mine.cpp --search-time 1h",
          .run = run_fuzz};
}

}  // namespace lockstep::cli
