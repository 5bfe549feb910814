#include "base/text.hpp"
#include "builtin/problem_files.hpp"
#include "builtin/solver_table.hpp"
#include "cli/commands/strategies.hpp"
#include "gen/adversary/construction.hpp"

namespace lockstep::cli {
namespace {

std::string listing(const Workspace& workspace) {
  Words solvers;
  for (const builtin::Solver& solver : builtin::solvers()) {
    if (workspace.is_built_in() && solver.problem == workspace.name())
      solvers.emplace_back(solver.name);
  }
  const Settings& settings = workspace.settings();
  if (settings.reference)
    solvers.push_back(fmt::format("reference ({})", settings.reference->text));
  if (settings.trusted) solvers.push_back(fmt::format("trusted ({})", settings.trusted->text));
  std::string text = Palette(stdout).strong(printable(workspace.name())) + '\n';
  if (!solvers.empty()) text += fmt::format("  solvers: {}\n", fmt::join(solvers, ", "));
  std::string strategies;
  for (const auto& [name, recipe] : workspace.problem().recipes)
    strategies += fmt::format("    {:<20} {}\n", name, printable(recipe.description));
  for (const gen::Construction& construction : gen::constructions()) {
    if (workspace.inputs().format() && !gen::recipes_of(construction, workspace.format()).empty())
      strategies += fmt::format("    {:<20} {}\n", construction.name, construction.summary);
  }
  return text + (strategies.empty() ? "" : "  strategies:\n") + strategies + '\n';
}

ExitCode run_list(const Invocation& invocation) {
  std::string text;
  // Flags describe the user's own problem, so the built-in ones do not get them.
  for (const std::string& name :
       invocation.has(problem_argument.name) ? Words{} : builtin::problem_names())
    text +=
        listing(Workspace(Setup({.arguments = {{std::string(problem_argument.name), {name}}}})));
  if (const Workspace workspace{Setup(invocation)}; !workspace.name().empty())
    text += listing(workspace);
  text += "Strategies for every problem:\n";
  for (const Strategy& strategy : general_strategies())
    text += fmt::format("    {:<20} {}\n", strategy.name, strategy.description);
  print_result(text);
  return nothing_found;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List problems, solvers and strategies",
          .arguments = {problem_argument},
          .examples =
              "  lockstep list\n"
              "  lockstep list -p ./mine",
          .run = run_list};
}

}  // namespace lockstep::cli
