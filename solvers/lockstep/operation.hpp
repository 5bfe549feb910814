#pragma once

#include "lockstep/summaries.hpp"

namespace lockstep {

/// One operation on a sequence, as a value. The kinds mean what Sequence's methods do.
struct Operation {
  enum Kind { reverse = 1, rotate, value_at, position_of };

  Kind kind = reverse;
  /// For a lookup, `first` is the position or the value.
  int first = 0;
  int middle = 0;
  int last = 0;

  /// The results: of an edit, and of a lookup.
  MinMaxSum summary{};
  int answer = 0;

  bool is_edit() const { return kind <= rotate; }
};

}  // namespace lockstep
