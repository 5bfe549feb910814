#include "base/text.hpp"
#include "cli/workspace.hpp"

namespace lockstep::cli {
namespace {

Program solver_for(const Workspace& workspace) {
  const std::string name = workspace.invocation().word(solver_argument.name, "fast");
  const Judges& judges = workspace.judges();
  const bool is_overridden = workspace.invocation().flags.contains("input-format");
  if (workspace.is_built_in() && !is_overridden && name != "reference")
    return linked_solver(workspace.name(), name);
  if (name != "reference" && name != "trusted" && name != "fast") {
    fail("this problem has no solver `{}`; it may have reference and trusted", name);
  }
  const auto& solver = name == "reference" || (name == "fast" && !judges.trusted) ? judges.reference
                                                                                  : judges.trusted;
  if (!solver)
    fail("solve needs a program that answers: give -p NAME, -p ./DIR, --ref or --trusted");
  return solver->program;
}

ExitCode run_solve(const Invocation& invocation) {
  const Workspace workspace{Setup(invocation)};
  const Helper solver{"solver", solver_for(workspace)};
  const std::string file = invocation.word("FILE", "-");
  TestCase test;
  try {
    test = workspace.inputs().admit(read_file(file), file == "-" ? "input" : file, {});
  } catch (const IllegalInput& error) {
    fmt::print(stderr, "{}\n", printable(error.what()));
    return failure_found;
  }
  print_result(
      solver.run({.input = test.text, .time = forever, .fresh = true}, has_answered, "").output);
  return nothing_found;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Answer standard input",
          .arguments = {problem_argument,
                        {"FILE", Option::Arity::one, "In place of standard input"},
                        solver_argument},
          .settings = "input-format ref trusted",
          .examples = "  lockstep solve -p array --solver splay < test.in",
          .run = run_solve};
}

}  // namespace lockstep::cli
