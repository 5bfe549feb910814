// The programs that make a judge decide as lockstep does.
#pragma once

#include "suite/package/package.hpp"
#include "suite/package/portable.hpp"

namespace lockstep {

/// Two numbers match if they are within either of these.
struct Tolerances {
  double absolute = 0;
  double relative = 0;
};

/// A checker in C++11 that does this comparison. `tolerances` replace the comparison's own.
Portable comparer(const Comparison& comparison, Conventions conventions,
                  std::optional<Tolerances> tolerances = {});

/// For a judge that runs one C++ program: the interactor, or else the checker, or else a comparer.
/// Throws Error if that is not possible.
Portable native_judge(const Package& package);

/// How a judge calls its checker, and how it wants the verdict.
enum class Dialect { cms, hydro };

/// The same as one source, which speaks that dialect and includes the other files.
Portable adapted_judge(const Package& package, Dialect dialect);

}  // namespace lockstep
