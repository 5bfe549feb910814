#pragma once

#include <optional>
#include <unordered_set>

#include "gen/format/format.hpp"
#include "gen/format/odometer.hpp"

namespace lockstep::gen {

/// Goes through a format's inputs, each once, by how far their sizes are above the least.
class Enumerator {
 public:
  /// A field with more than `widest` values, unless it is an edge's end, gets only its ends and
  /// those nearest to 0. Only inputs whose Format::size_of is below `size_limit` are made.
  Enumerator(const Format& format, Value widest, Wide size_limit = Interval::infinity)
      : format_(format), widest_(widest), size_limit_(size_limit) {}

  static constexpr Value patience_in_cells = 1'000'000;

  /// Nothing when there are no more, or when legal ones have become too rare to find: a call
  /// gives up with the try that takes its waste past `patience_in_cells`.
  std::optional<Case> next();
  /// The work that all calls have thrown away, in cells.
  Value wasted() const { return wasted_; }

  /// Whether no input was left out so far.
  bool is_complete() const { return complete_; }

 private:
  class OdometerSource;

  const Format& format_;
  Value widest_;
  Wide size_limit_;
  Odometer odometer_;
  /// How far above the least the sizes of the current inputs are, in all.
  Value level_ = 0;
  Value wasted_ = 0;
  bool higher_level_exists_ = false;
  bool finished_ = false;
  bool complete_ = true;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace lockstep::gen
