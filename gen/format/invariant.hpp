#pragma once

#include <stdexcept>
#include <string>

namespace lockstep::gen {

/// An assertion that stays on in release builds: a program must never be blamed for a case that a
/// bug here made illegal.
inline void invariant(bool holds, const char* claim) {
  if (!holds) [[unlikely]]
    throw std::logic_error(std::string("broken invariant: ") + claim);
}

}  // namespace lockstep::gen
