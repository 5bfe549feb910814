#pragma once

#include <span>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// What constructs mutate through: one random edit to a draft of `input`, which `build` then makes
/// legal.
class Editor {
 public:
  /// An edit adds at most `room` cells. `donor` is a case to splice from, and may be empty.
  Editor(const Format& format, const Case& input, Random& random, std::size_t room,
         std::span<const Cell> donor)
      : format_(format),
        input_(input),
        draft_(input.draft()),
        random_(random),
        room_(room),
        donor_(donor) {}

  const Format& format() const { return format_; }
  Draft& draft() { return draft_; }
  Random& random() { return random_; }

  /// Nudges the value, copies another over it, or leaves it to be drawn afresh.
  void change_value(std::size_t at);
  /// Leaves the cells of the line or repetition that opens at `at` to be drawn afresh.
  void forget(std::size_t at);
  /// Edits a stretch of the sequence around `at`: swaps, reverses, sorts, fills or copies.
  void rearrange_sequence(std::size_t at);
  /// Edits the loop at the marker `at`: deletes, copies, moves, inserts or splices repetitions.
  void rearrange_repetitions(std::size_t at);

 private:
  /// The markers of the run of the loop around `at`, and then one past its last cell.
  std::vector<std::size_t> repetitions_around(std::span<const Cell> cells, std::size_t at) const;
  void change_size(std::size_t at);
  /// Inserts `times` copies of `cells`, which hold `repetitions` of the loop at the marker `at`.
  void insert(std::size_t at, std::size_t where, const Draft& cells, Value repetitions,
              Value times);
  void add_to_count(std::size_t at, Value repetitions);

  const Format& format_;
  const Case& input_;
  Draft draft_;
  Random& random_;
  std::size_t room_;
  std::span<const Cell> donor_;
};

}  // namespace lockstep::gen
