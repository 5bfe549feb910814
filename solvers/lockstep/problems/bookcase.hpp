// The `bookcase` problem: move books about a shelf, and look them up by name or by position.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "lockstep/internal/text_io.hpp"
#include "lockstep/problems/common.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {

/// Online, O(n + m log n).
template <template <class...> class Tree, Checks checks = Checks::off>
std::string solve_bookcase(std::string_view input) {
  enum Kind { move = 1, position_of = 2, book_at = 3 };

  internal::Reader in(input);
  const int n = in.read_natural();
  const int m = in.read_natural();
  internal::Writer out(7 * m);
  const auto read_destination = [&in, n](int from) {
    if (in.accept('T')) return 0;
    if (in.accept('B')) return n - 1;
    return std::clamp(from + in.read_int(), 0, n - 1);
  };

  Tree<int, NoSummary> shelf(internal::one_to(n));
  for (int remaining = m; remaining > 0; --remaining) {
    const int operation = in.read_natural();
    if (operation == move) {
      const int from = shelf.position_of(in.read_natural());
      shelf.move(from, read_destination(from));
    } else if (operation == position_of) {
      out.write(shelf.position_of(in.read_natural()) + 1);
    } else {
      out.write(shelf.at(in.read_natural() - 1));
    }
    if constexpr (checks == Checks::on) shelf.check_invariants();
  }
  return std::move(out).finish();
}

}  // namespace lockstep
