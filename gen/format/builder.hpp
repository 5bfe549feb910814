#pragma once

#include <map>
#include <optional>
#include <span>

#include "gen/format/odometer.hpp"
#include "gen/format/source.hpp"

namespace lockstep::gen {

/// The legal case closest to `draft`, with the simplest values where the draft has none.
std::optional<Case> repair(const Format& format, std::span<const Cell> draft);

/// Makes one legal case from a draft, which may be empty, and a source.
///
/// Dead ends are met in three widening circles. A line is drawn again with its values shaken, and
/// then swept in order. A repetition is built again. At last the whole case is, with the count of
/// a loop that ran dry capped at what it reached.
class Builder {
 public:
  Builder(const Format& format, std::span<const Cell> draft, Source& source, std::uint64_t seed);

  /// Makes a loop that would take the case past about `cells` a dead end, before it is built.
  void limit_cells(Value cells) { cell_limit_ = std::min(cells, max_cells); }
  std::optional<Case> run(int tries);
  /// After a failed `run`, an error message that shows the line that could not be satisfied.
  std::string explain_dead_end() const;
  /// The work that was thrown away, in cells.
  Value wasted() const { return wasted_; }

  // The rest is for constructs.

  const Format& format() const { return state_.format(); }
  State& state() { return state_; }
  Source& source() { return source_; }
  Random& random() { return random_; }
  Draft& cells() { return cells_; }
  void add_cell(SymbolId symbol, Value value) { cells_.push_back({symbol, value}); }

  /// A member of `range` for a field, or for the next element of a sequence, that leaves its
  /// constraints a chance.
  std::optional<Value> choose(const Symbol& symbol, Interval range);
  /// The draft's next value if it is for `symbol`.
  std::optional<Value> take_wish(SymbolId symbol) {
    if (draft_.empty() || wishes_from(symbol).empty() || draft_[0].symbol != symbol) return {};
    return std::exchange(draft_, draft_.subspan(1))[0].value;
  }
  /// The draft from its next cell that is not for a symbol before `symbol`.
  std::span<const Cell> wishes_from(SymbolId symbol);
  /// Replaces what is left of the draft. The cells must outlive their use.
  void set_wishes(std::span<const Cell> draft) { draft_ = draft; }

  /// Whether a condition on `symbol` may be why an earlier try failed.
  bool is_retrying(const Symbol& symbol) const {
    return symbol.uses.in_condition && block_failures_ + line_failures_ > 0;
  }

  /// 0..count-1 in the order that the source's pattern for `symbol` gives.
  std::vector<Value> arrangement(const Symbol& symbol, Value count);

  /// Starts a loop or a sequence. False if the count is negative or beyond all use.
  bool start_loop(const Symbol& loop, Wide count);
  /// Runs a started loop: `body` builds one repetition, and is tried again at a dead end.
  bool repeat(const Symbol& loop, const std::function<bool()>& body);
  /// Tries `line` until it succeeds, changing the fields that conditions look at. `first` is its
  /// first symbol, and `has_conditions` says whether there are any. `taken` is how many lines
  /// it may have to differ from.
  bool try_line(SymbolId first, bool has_conditions, const std::function<bool()>& line,
                std::size_t taken);

  /// Counts work that led to a dead end before it made any cells.
  void add_waste(Value cells) { wasted_ += cells; }
  /// Notes the place in the format for the error message, and returns false.
  bool dead_end(std::size_t offset);
  /// The same for a loop that can go round only `reachable` times.
  bool run_dry(const Symbol& loop, Wide reachable);

 private:
  struct Checkpoint {
    State::Checkpoint state;
    std::span<const Cell> draft;
    std::size_t cells;
  };
  struct Cap {
    SymbolId size;
    Wide most;
  };

  Checkpoint checkpoint() const { return {state_.checkpoint(), draft_, cells_.size()}; }
  /// Undoes an attempt. False if there should be no other.
  bool roll_back(const Checkpoint& checkpoint);
  bool try_block(int tries, const std::function<bool()>& block);
  bool sweep_line(SymbolId first, const Checkpoint& start, const std::function<bool()>& line,
                  std::size_t taken);
  Value shaken(const Symbol& symbol, Value value, Interval range, int strength);

  State state_;
  std::span<const Cell> draft_;
  Source& source_;
  Random random_;
  Draft cells_;
  Value cell_limit_ = max_cells;

  /// The innermost loop with markers. A draft cell up to this id starts another repetition.
  SymbolId open_loop_ = no_symbol;
  int line_failures_ = 0;
  int block_failures_ = 0;
  Value wasted_ = 0;
  /// Cells undone since the latest cap on the whole case, and how many may be before giving up.
  Value undone_ = 0;
  Value allowance_ = 200'000;
  std::size_t dead_end_offset_ = 0;
  std::vector<Cap> caps_;
  std::optional<Cap> proposed_cap_;
  std::map<SymbolId, Odometer> sweeps_;
  Odometer* sweep_ = nullptr;
};

/// Replaces each key by its rank, earlier ones first among equals.
void replace_by_ranks(std::vector<Value>& keys);

}  // namespace lockstep::gen
