// What a differential target is made of. To put a new structure under the fuzzer, either add its
// solver to builtin/solver_table.cpp, which the problem's target then picks up, or write a source
// like broken_tree.cpp that defines make_target(), and link it with lockstep_differential.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gen/format/format.hpp"

namespace lockstep::targets {

struct Solver {
  std::string_view name;
  /// Answers a legal input in canonical text. Throws std::logic_error for a broken invariant.
  std::string (*solve)(std::string_view input);
};

struct Target {
  /// Narrowed so far that every input it allows is quick to run.
  gen::Format format;
  /// The first says what is right.
  std::vector<Solver> solvers;
};

/// A built-in problem at small sizes, with its reference and all its solvers in checked form.
Target builtin_target(std::string_view problem);

/// Each differential target defines this. It is called once.
Target make_target();

}  // namespace lockstep::targets
