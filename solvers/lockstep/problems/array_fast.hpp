#pragma once

#include "lockstep/batched_array.hpp"
#include "lockstep/problems/array_text.hpp"

namespace lockstep {

/// Offline, O(n + q n^(1/3)). `grain` is BatchedArray's.
template <Instructions instructions = Instructions::best, int grain = 0>
std::string solve_array_fast(std::string_view input) {
  constexpr std::size_t most_at_once = 8192;
  internal::ArrayText text(input);
  BatchedArray array(text.size(), grain);
  std::vector<Operation> operations;
  for (; text.has_operation(); operations.clear()) {
    while (text.has_operation() && operations.size() < most_at_once)
      operations.push_back(text.read_operation());
    array.perform(operations, instructions);
    for (const Operation& operation : operations) text.write_result(operation);
  }
  return std::move(text).finish(array.to_vector());
}

}  // namespace lockstep
