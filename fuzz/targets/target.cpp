#include "target.hpp"

#include <map>

#include "builtin/problem_files.hpp"
#include "builtin/solver_table.hpp"
#include "gen/constructs/grammar.hpp"

namespace lockstep::targets {
namespace {

/// A run costs n for each operation, which argues for small sizes. But a node holds up to 64
/// values, and these sizes still let a tree grow to 32 nodes or more, and then repack. The longest
/// input also stays within libFuzzer's default of 4096 bytes.
gen::Narrowings small_sizes(std::string_view problem) {
  const std::map<std::string_view, gen::Narrowings> by_problem = {
      {"array", {{"n", "1..512"}, {"q", "1..96"}}},
      {"bookcase", {{"n", "1..512"}, {"m", "1..96"}}},
      {"bubble", {{"n", "1..256"}, {"q", "1..96"}}},
  };
  return by_problem.at(problem);
}

}  // namespace

Target builtin_target(std::string_view problem) {
  Target target{gen::parse_format(builtin::problem_files(problem).at("input.fmt"), "input.fmt",
                                  small_sizes(problem))};
  for (const builtin::Solver& solver : builtin::solvers()) {
    if (solver.problem == problem) target.solvers.push_back({solver.name, solver.solve_checked});
  }
  return target;
}

}  // namespace lockstep::targets
