#include "builtin/bundle.hpp"
#include "builtin/problem_files.hpp"
#include "cli/workspace.hpp"

namespace lockstep::cli {
namespace {

ExitCode run_bundle(const Invocation& invocation) {
  const Workspace workspace{Setup(invocation)};
  if (!workspace.is_built_in())
    fail("bundle prints a built-in problem's solver: give -p with one of {}",
         fmt::join(builtin::problem_names(), ", "));
  const std::string solver = invocation.word(solver_argument.name, "fast");
  linked_solver(workspace.name(), solver);
  print_result(builtin::bundle(workspace.name(), solver));
  return nothing_found;
}

}  // namespace

Command bundle_command() {
  return {.name = "bundle",
          .summary = "Print a built-in solver as one file to submit",
          .arguments = {problem_argument, solver_argument},
          .examples = "  lockstep bundle -p array --solver treap > array.cpp",
          .run = run_bundle};
}

}  // namespace lockstep::cli
