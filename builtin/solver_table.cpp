#include "builtin/solver_table.hpp"

#include <algorithm>
#include <array>

#include "lockstep/problems/array.hpp"
#include "lockstep/problems/bookcase.hpp"
#include "lockstep/problems/bubble.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"
#include "reference/reference.hpp"

namespace lockstep::builtin {
namespace {

// A reference has no invariants to check, so it serves as its own checked form.
constexpr std::array table{
    Solver{"array", "reference", reference::solve_array, reference::solve_array},
    Solver{"array", "treap", solve_array<Treap>, solve_array<Treap, Checks::on>},
    Solver{"array", "splay", solve_array<SplayTree>, solve_array<SplayTree, Checks::on>},
    Solver{"bookcase", "reference", reference::solve_bookcase, reference::solve_bookcase},
    Solver{"bookcase", "treap", solve_bookcase<Treap>, solve_bookcase<Treap, Checks::on>},
    Solver{"bookcase", "splay", solve_bookcase<SplayTree>, solve_bookcase<SplayTree, Checks::on>},
    Solver{"bubble", "reference", reference::solve_bubble, reference::solve_bubble},
    Solver{"bubble", "treap", solve_bubble<Treap>, solve_bubble<Treap, Checks::on>},
    Solver{"bubble", "splay", solve_bubble<SplayTree>, solve_bubble<SplayTree, Checks::on>},
};

/// As measured on uniform input at full size; docs/solvers.md has the figures.
constexpr std::string_view quickest = "treap";

}  // namespace

std::span<const Solver> solvers() { return table; }

const Solver* find_solver(std::string_view problem, std::string_view name) {
  if (name == "fast") name = quickest;
  const auto* const found = std::ranges::find_if(table, [&](const Solver& solver) {
    return solver.problem == problem && solver.name == name;
  });
  return found == table.end() ? nullptr : found;
}

}  // namespace lockstep::builtin
