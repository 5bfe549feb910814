#pragma once

#include <stdexcept>
#include <string>

namespace lockstep::internal {

/// For check_invariants() methods.
inline void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("broken tree invariant: ") + invariant);
}

}  // namespace lockstep::internal
