#include "cli/examine.hpp"
#include "cli/given_inputs.hpp"
#include "fuzz/stress/stress.hpp"

namespace lockstep::cli {
namespace {

ExitCode run_shrink(const Invocation& invocation) {
  return publish(Setup(invocation), [&](Workspace& workspace, Publisher& publisher) {
    const GivenInputs inputs(invocation.words("--input"));
    if (!tests_only_machines(workspace)) workspace.format();
    const Store store = writable_store(workspace, "findings");
    examine(workspace, named_programs(workspace), publisher,
            [&](const Context& context, const Program& program) {
              const Aftermath aftermath{&store, workspace.settings().shrink_time};
              return report::Entry{
                  .outcome = replay(context, program, inputs.as_stage(context), aftermath),
                  .is_replay = true};
            });
  });
}

}  // namespace

Command shrink_command() {
  return {.name = "shrink",
          .summary = "Minimise a failing input from anywhere",
          .arguments = {problem_argument,
                        program_argument,
                        {.name = "--input",
                         .arity = Option::Arity::one,
                         .help = "The failing input; - for standard input",
                         .value_name = "FILE",
                         .is_required = true}},
          .settings = "Problem Running Output shrink-time jobs",
          .examples = "  lockstep shrink -p array mine.cpp --input test17.in",
          .run = run_shrink};
}

}  // namespace lockstep::cli
