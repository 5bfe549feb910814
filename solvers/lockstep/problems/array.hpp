// The `array` problem: reverse and rotate ranges of 1..n, printing their minimum, maximum and sum.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "lockstep/internal/text_io.hpp"
#include "lockstep/problems/common.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {

/// Online, O(n + q log n).
template <template <class, class> class Tree, Checks checks = Checks::off>
std::string solve_array(std::string_view input) {
  enum Operation { reverse = 1, rotate = 2, value_at = 3, position_of = 4 };

  internal::Reader in(input);
  internal::Writer out;
  const auto print = [&out](const MinMaxSum& range) {
    out.write(range.min, ' ');
    out.write(range.max, ' ');
    out.write(range.sum);
  };

  const int n = in.read_int();
  Tree<int, MinMaxSum> array(internal::one_to(n));
  for (int remaining = in.read_int(); remaining > 0; --remaining) {
    const int operation = in.read_int();
    if (operation == value_at) {
      out.write(array.at(in.read_int() - 1));
    } else if (operation == position_of) {
      out.write(array.position_of(in.read_int()) + 1);
    } else {
      const int first = in.read_int() - 1;
      const int last = in.read_int();
      if (operation == reverse) {
        print(array.reverse(first, last));
      } else {
        const int length = last - first;
        const int right_shift = (in.read_int() % length + length) % length;
        print(array.rotate(first, last - right_shift, last));
      }
    }
    if constexpr (checks == Checks::on) array.check_invariants();
  }

  int printed = 0;
  for (const int value : array.to_vector()) out.write(value, ++printed < n ? ' ' : '\n');
  return std::move(out).finish();
}

}  // namespace lockstep
