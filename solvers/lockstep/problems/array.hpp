#pragma once

#include "lockstep/problems/array_text.hpp"
#include "lockstep/problems/common.hpp"

namespace lockstep {

/// Online, O(n + q log n).
template <template <class...> class Tree, Checks checks = Checks::off>
std::string solve_array(std::string_view input) {
  internal::ArrayText text(input);
  Tree<int, MinMaxSum> array(internal::one_to(text.size()));
  while (text.has_operation()) {
    Operation step = text.read_operation();
    switch (step.kind) {
      case Operation::reverse: step.summary = array.reverse(step.first, step.last); break;
      case Operation::rotate:
        step.summary = array.rotate(step.first, step.middle, step.last);
        break;
      case Operation::value_at: step.answer = array.at(step.first); break;
      case Operation::position_of: step.answer = array.position_of(step.first); break;
    }
    text.write_result(step);
    if constexpr (checks == Checks::on) array.check_invariants();
  }
  return std::move(text).finish(array.to_vector());
}

}  // namespace lockstep
