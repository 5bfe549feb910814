#include "cli/examine.hpp"
#include "cli/given_inputs.hpp"
#include "fuzz/stress/stress.hpp"

namespace lockstep::cli {
namespace {

/// `--input` takes every word up to the next flag, so it has the programs too if they follow it.
void take_back_programs(Setup& setup) {
  Words& inputs = setup.invocation.arguments["--input"];
  const std::vector<Language> table = languages(setup.settings.languages);
  Words programs;
  const auto is_program = [&](const std::string& word) {
    const bool is_needed = programs.empty() && !setup.invocation.has(program_argument.name);
    return is_needed || language_of(word, table) != nullptr;
  };
  for (; inputs.size() > 1 && is_program(inputs.back()); inputs.pop_back())
    programs.insert(programs.begin(), inputs.back());
  setup.invocation.arguments[std::string(program_argument.name)] =
      setup.invocation.words(program_argument.name) + programs;
}

ExitCode run_replay(const Invocation& invocation) {
  Setup setup(invocation);
  if (invocation.has("--input")) take_back_programs(setup);
  return publish(std::move(setup), [](Workspace& workspace, Publisher& publisher) {
    const GivenInputs inputs(workspace.invocation().words("--input"));
    if (inputs.count() == 0 && workspace.problem().samples.empty())
      fail("there are no samples to run; give inputs as --input PATH, or put them in samples/");
    examine(workspace, named_programs(workspace), publisher,
            [&](const Context& context, const Program& program) {
              Stage given = inputs.count() > 0 ? inputs.as_stage(context)
                                               : listed_stage("samples", context.problem.samples);
              report::Entry entry{.outcome = replay(context, program, std::move(given), {}),
                                  .is_replay = true};
              for (Finding& finding : entry.outcome.findings) finding.saved = finding.test.origin;
              return entry;
            });
  });
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .summary = "Judge programs on the samples, or on saved inputs",
          .arguments = {problem_argument,
                        program_argument,
                        {.name = "--input",
                         .arity = Option::Arity::many,
                         .help = "Inputs, or folders of them (default: the samples)",
                         .value_name = "PATH..."}},
          .settings = "Problem Running jobs json html junit",
          .examples =
              "  lockstep replay mine.cpp\n"
              "  lockstep replay -p array mine.cpp --input lockstep-out/findings",
          .run = run_replay};
}

}  // namespace lockstep::cli
