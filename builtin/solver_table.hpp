// The one table that brings references and solvers together. Only executables link it.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lockstep::builtin {

struct Solver {
  std::string_view problem;
  std::string_view name;
  /// Answers a legal input in canonical text. Anything else is undefined behaviour.
  std::string (*solve)(std::string_view input);
  /// The same, but checks the structure's invariants after every operation, at O(n) each, and
  /// throws std::logic_error when one is broken.
  std::string (*solve_checked)(std::string_view input);
};

/// Every solver of every problem, grouped by problem, with the reference first in each group.
std::span<const Solver> solvers();

/// Null if there is none.
const Solver* find_solver(std::string_view problem, std::string_view name);

}  // namespace lockstep::builtin
