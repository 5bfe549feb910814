#pragma once

#include "lockstep/problems/bubble_passes.hpp"
#include "lockstep/rank_set.hpp"

namespace lockstep {

template <Instructions instructions = Instructions::best, Checks checks = Checks::off>
std::string solve_bubble_fast(std::string_view input) {
  return internal::with_instructions(
      instructions, [input] { return internal::solve_bubble_with<RankSet, checks>(input); });
}

}  // namespace lockstep
