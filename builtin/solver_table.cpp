#include "builtin/solver_table.hpp"

#include <algorithm>
#include <array>

#include "lockstep/problems/array.hpp"
#include "lockstep/problems/array_fast.hpp"
#include "lockstep/problems/bookcase.hpp"
#include "lockstep/problems/bookcase_fast.hpp"
#include "lockstep/problems/bubble.hpp"
#include "lockstep/problems/bubble_fast.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"
#include "reference/reference.hpp"

namespace lockstep::builtin {
namespace {

/// Answers with `solve`, having seen that the `others` agree.
template <auto solve, auto... others>
std::string agreed(std::string_view input) {
  std::string answer = solve(input);
  internal::require(((others(input) == answer) && ...), "every variant gives one answer");
  return answer;
}

using enum Instructions;

// A reference has no invariants to check, so it serves as its own checked form. Tiny grains make
// short inputs cross batches and rewrites.
constexpr std::array table{
    Solver{"array", "reference", reference::solve_array, reference::solve_array},
    Solver{"array", "treap", solve_array<Treap>, solve_array<Treap, Checks::on>},
    Solver{"array", "splay", solve_array<SplayTree>, solve_array<SplayTree, Checks::on>},
    Solver{
        "array", "fast", solve_array_fast<>,
        agreed<solve_array_fast<>, solve_array_fast<portable, 1>, solve_array_fast<portable, 6>>},
    Solver{"bookcase", "reference", reference::solve_bookcase, reference::solve_bookcase},
    Solver{"bookcase", "treap", solve_bookcase<Treap>, solve_bookcase<Treap, Checks::on>},
    Solver{"bookcase", "splay", solve_bookcase<SplayTree>, solve_bookcase<SplayTree, Checks::on>},
    Solver{"bookcase", "fast", solve_bookcase_fast<>,
           agreed<solve_bookcase_fast<>, solve_bookcase_fast<portable, Checks::on>>},
    Solver{"bubble", "reference", reference::solve_bubble, reference::solve_bubble},
    Solver{"bubble", "treap", solve_bubble<Treap>, solve_bubble<Treap, Checks::on>},
    Solver{"bubble", "splay", solve_bubble<SplayTree>, solve_bubble<SplayTree, Checks::on>},
    Solver{"bubble", "fast", solve_bubble_fast<>,
           agreed<solve_bubble_fast<>, solve_bubble_fast<portable, Checks::on>>},
};

}  // namespace

std::span<const Solver> solvers() { return table; }

const Solver* find_solver(std::string_view problem, std::string_view name) {
  const auto* const found = std::ranges::find_if(table, [&](const Solver& solver) {
    return solver.problem == problem && solver.name == name;
  });
  return found == table.end() ? nullptr : found;
}

}  // namespace lockstep::builtin
