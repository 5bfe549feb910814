// The commands that make, check and answer inputs.
#include "base/text.hpp"
#include "builtin/bundle.hpp"
#include "builtin/problem_files.hpp"
#include "builtin/solver_table.hpp"
#include "cli/commands.hpp"
#include "cli/given_inputs.hpp"
#include "cli/strategies.hpp"
#include "gen/format/reader.hpp"
#include "judge/helpers.hpp"

namespace lockstep::cli {
namespace {

/// Throws IllegalInput.
void check_with_validator(const Problem& problem, std::string_view text, std::string_view name) {
  if (const auto objection = validator_objection(problem, text)) {
    throw IllegalInput(fmt::format("{}: the validator says: {}", name, *objection));
  }
}

GivenInputs files_or_standard_input(const Invocation& invocation) {
  return GivenInputs(invocation.inputs.empty() ? Words{"-"} : invocation.inputs);
}

Program solver_for(Workspace& workspace) {
  const std::string& name = workspace.invocation().solver;
  const Problem& problem = workspace.problem();
  const bool is_overridden = workspace.invocation().flags.contains("input-format");
  if (workspace.is_built_in() && !is_overridden && name != "reference")
    return linked_solver(problem.name, name);
  if (name != "reference" && name != "trusted" && name != "fast") {
    fail("this problem has no solver `{}`; it may have reference and trusted", name);
  }
  const auto& solver = name == "reference" || (name == "fast" && !problem.trusted)
                           ? problem.reference
                           : problem.trusted;
  if (!solver)
    fail("solve needs a program that answers: give -p NAME, -p ./DIR, --ref or --trusted");
  return *solver;
}

std::string listing(const Workspace& workspace) {
  const Problem& problem = workspace.problem();
  Words solvers;
  for (const builtin::Solver& solver : builtin::solvers()) {
    if (workspace.is_built_in() && solver.problem == problem.name)
      solvers.emplace_back(solver.name);
  }
  if (workspace.settings().reference)
    solvers.push_back(fmt::format("reference ({})", problem.reference->name()));
  if (workspace.settings().trusted)
    solvers.push_back(fmt::format("trusted ({})", problem.trusted->name()));
  std::string text = fmt::format("{}\n  solvers: {}\n", Palette(stdout).strong(problem.name),
                                 fmt::join(solvers, ", "));
  if (!problem.recipes.empty()) text += "  strategies:\n";
  for (const auto& [name, recipe] : problem.recipes)
    text += fmt::format("    {:<20} {}\n", name, printable(recipe.description));
  return text + '\n';
}

}  // namespace

ExitCode run_gen(const Invocation& invocation) {
  constexpr int most_tries = 1000;
  Workspace workspace(invocation);
  const Problem& problem = workspace.problem();
  const bool uses_generator = problem.generator && invocation.strategy == Invocation{}.strategy;
  Random random(workspace.seed());
  std::string objection;
  const Deadline patience(Seconds(20));
  for (int tries = 0; tries < most_tries && !patience.has_passed(); ++tries) {
    const std::uint64_t seed = tries == 0 ? workspace.seed() : random.bits() % 1'000'000'000;
    const Test test = uses_generator
                          ? *run_generator(problem, seed)
                          : make_test(workspace.format(),
                                      recipe_for(workspace, invocation.strategy, random), seed);
    objection = validator_objection(problem, test.text).value_or("");
    if (!objection.empty()) continue;
    print_result(test.text);
    return nothing_found;
  }
  fail("the validator rejects every input of this strategy: {}", objection);
}

ExitCode run_validate(const Invocation& invocation) {
  const Workspace workspace(invocation);
  const Problem& problem = workspace.problem();
  const gen::Format* const format = problem.validator ? problem.format.get() : &workspace.format();
  const Palette palette(stdout);
  ExitCode code = nothing_found;
  const GivenInputs inputs = files_or_standard_input(invocation);
  for (std::size_t index = 0; index < inputs.count(); ++index) {
    const std::string name = inputs.name(index);
    std::string text = inputs.read(index);
    try {
      if (format != nullptr && invocation.strict) {
        gen::read_strictly(*format, text, name);
      } else if (format != nullptr && !problem.validator) {
        gen::read(*format, plain_text(std::exchange(text, {})), name);
      } else if (format != nullptr) {
        text = read_test(format, text, name).text;
      }
      check_with_validator(problem, text, name);
      print_result(fmt::format("{}: {}\n", printable(name), palette.good("ok")));
    } catch (const IllegalInput& error) {
      print_result(printable(error.what()) + '\n');
      code = failure_found;
    }
  }
  return code;
}

ExitCode run_solve(const Invocation& invocation) {
  Workspace workspace(invocation);
  const Problem& problem = workspace.problem();
  const Program solver = solver_for(workspace);
  const std::string file = invocation.inputs.empty() ? "-" : invocation.inputs[0];
  const std::string name = file == "-" ? "input" : file;
  Test test;
  try {
    test = read_test(problem.format.get(), read_file(file), name);
    check_with_validator(problem, test.text, name);
  } catch (const IllegalInput& error) {
    fmt::print(stderr, "{}\n", printable(error.what()));
    return failure_found;
  }
  const Run run = solver.plain().run({.input = test.text, .time = forever, .fresh = true});
  if (!run.succeeded()) fail_helper("solver", solver, run, "");
  print_result(run.output);
  return nothing_found;
}

ExitCode run_bundle(const Invocation& invocation) {
  const Workspace workspace(invocation);
  if (!workspace.is_built_in())
    fail("bundle prints a built-in problem's solver: give -p with one of {}",
         fmt::join(builtin::problem_names(), ", "));
  linked_solver(workspace.problem().name, invocation.solver);
  print_result(builtin::bundle(workspace.problem().name, invocation.solver));
  return nothing_found;
}

ExitCode run_list(const Invocation& invocation) {
  std::string text;
  Invocation one = invocation;
  if (invocation.problem.empty()) {
    for (const std::string& name : builtin::problem_names()) {
      one.problem = name;
      text += listing(Workspace(one));
    }
  }
  if (const Workspace workspace(invocation); workspace.folder()) text += listing(workspace);
  text += "Strategies for every problem:\n";
  for (const Strategy& strategy : general_strategies())
    text += fmt::format("    {:<20} {}\n", strategy.name, strategy.description);
  print_result(text);
  return nothing_found;
}

}  // namespace lockstep::cli
