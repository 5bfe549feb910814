#pragma once

#include <span>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// Lowers one size by taking out some of the things that it counts: operations, elements of every
/// list of that length, vertices, whole tests.
struct Erasure {
  enum class Mode {
    /// Later values stay as they are, or as close as is legal.
    plain,
    /// Later positions move down, to point at what they pointed at before.
    positions,
    /// The same, but a permutation loses those values, not those positions.
    values,
  };

  /// The size's cell.
  std::size_t at = 0;
  /// Which to take out, counted from 0.
  Value first = 0;
  Value count = 1;
  Mode mode = Mode::positions;
};

/// O(cells). The result needs `repair`.
Draft erase(const Format& format, const Case& input, const Erasure& erasure);

/// What constructs erase through: it holds the cells still to be copied, and the draft so far.
class Eraser {
 public:
  Eraser(const Format& format, const Case& input, const Erasure& erasure);
  Draft run();

  const Format& format() const { return format_; }
  const Erasure& erasure() const { return erasure_; }
  SymbolId size() const { return input_[erasure_.at].symbol; }
  std::span<const Cell> rest() const { return std::span(input_).subspan(next_); }

  /// Which elements or repetitions of `loop` go. Empty if the size does not count them.
  Interval erased(const Symbol& loop) const;
  /// What a field's value becomes.
  Value renumbered(const Cell& cell) const;

  void add_cell(Cell cell) { draft_.push_back(cell); }
  void skip(std::size_t cells) { next_ += cells; }
  void keep_cell();
  bool next_is(SymbolId symbol) const { return !rest().empty() && rest()[0].symbol == symbol; }
  Cell take() { return input_[next_++]; }
  /// Copies the next run of a sequence's cells, less the erased ones.
  void filter_sequence();
  /// Drops the repetition that opens next if it is erased; otherwise copies its marker.
  void filter_repetition();
  /// Tells the size that counts `loop` that `count` of its repetitions have gone.
  void lower_count(const Symbol& loop, Value count);

 private:
  /// An erased operation that had inserted (or removed) an element at `position`.
  struct Shift {
    Affine step;
    Value position;
  };

  const Format& format_;
  const Case& input_;
  Erasure erasure_;
  std::size_t next_;
  Draft draft_;
  std::vector<Shift> shifts_;
};

}  // namespace lockstep::gen
