#include "fuzz/stress/stress.hpp"
#include "builtin/problem_files.hpp"
#include "cli/examine.hpp"
#include "cli/units.hpp"

namespace lockstep::cli {
namespace {

void stress_one_problem(Workspace& workspace, Publisher& publisher) {
  const Settings& settings = workspace.settings();
  if (!tests_only_machines(workspace)) require_inputs(workspace);
  try {
    for (const std::string& stage : settings.skipped) parse_choice(stage, stage_names());
  } catch (const Error& cause) {
    fail("--skip: {}", cause.what());
  }
  const bool tests_own = !workspace.invocation().has(program_argument.name);
  const auto programs = tests_own ? own_programs(workspace) : named_programs(workspace);
  const Store store = writable_store(workspace, "findings");
  StressOptions options{.bounds = settings.bounds(),
                        .aftermath = {&store, settings.shrink_time},
                        .skipped = settings.skipped,
                        .find_unreached = settings.find_unreached || !settings.html.empty()};
  if (tests_own && workspace.is_built_in())
    options.bounds.time /= static_cast<double>(programs.size());
  examine(workspace, programs, publisher, [&](const Context& context, const Program& program) {
    return report::Entry{stress(context, program, options)};
  });
}

ExitCode run_stress(const Invocation& invocation) {
  if (!invocation.has("--all")) return publish(Setup(invocation), stress_one_problem);
  if (invocation.has(program_argument.name) || invocation.has(problem_argument.name))
    fail("--all tests the built-in problems' own solvers, so it takes no program and no -p");
  Invocation one = invocation;
  const Words names = builtin::problem_names();
  Words& problem = one.arguments[std::string(problem_argument.name)] = {names[0]};
  return publish(Setup(one), [&](Workspace& first, Publisher& publisher) {
    one.flags["seed"] = {std::to_string(first.seed())};
    for (const std::string& name : names) {
      problem = {name};
      Workspace workspace(Setup(one), publisher.stop());
      if (!publisher.stop().stop_requested()) stress_one_problem(workspace, publisher);
    }
  });
}

}  // namespace

Command stress_command() {
  return {
      .name = "stress",
      .summary = "Hunt for a failure, shrink it, confirm it, show it",
      .arguments = {problem_argument,
                    program_argument,
                    {"--all", Option::Arity::flag, "Test the solvers of every built-in problem"}},
      .settings = "Problem Running Search Output",
      .examples =
          "  lockstep stress -p array mine.cpp\n"
          "  lockstep stress --input-format input.fmt --ref brute.cpp mine.cpp\n"
          "  lockstep stress --gen gen.py --ref brute.cpp mine.cpp other.py\n"
          "  lockstep stress treap_machine.cpp\n"
          "  lockstep stress --all",
      .run = run_stress};
}

}  // namespace lockstep::cli
