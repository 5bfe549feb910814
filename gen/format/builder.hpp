#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "gen/format/odometer.hpp"
#include "gen/format/quotas.hpp"
#include "gen/format/source.hpp"

namespace lockstep::gen {

/// The legal case closest to `draft`, with the simplest values where the draft has none.
std::optional<Case> repair(const Format& format, std::span<const Cell> draft);

/// `draft` less each repetition that no longer finds what it names: the erasing of a key that is
/// never added, say. `repair` would give it another key, and so change all that follows.
Draft without_stale(const Format& format, std::span<const Cell> draft);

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
  /// Gives up once it has spent this much `effort` without getting further than it had been.
  void limit_patience(Value effort) { patience_ = effort; }
  std::optional<Case> run(int tries);
  /// Builds the draft, leaving out its stale repetitions, and returns the places of their markers.
  std::set<std::size_t> find_stale();
  /// After a failed `run`, an error message that shows the line that could not be satisfied.
  std::string explain_dead_end() const;
  /// The work that was thrown away, in cells.
  Value wasted() const { return wasted_; }
  /// That and the estimating of conditions, in cells. An estimate costs about two.
  Value effort() const { return wasted_ + 2 * state_.estimates(); }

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
  /// A member of `range` for what is not a field's own value, such as a rank in a pool: `wish` or a
  /// draw, and another one when the line is tried again.
  Value vary(const Symbol& symbol, Interval range, std::optional<Value> wish);
  /// Notes that what the draft names here is not to be had.
  void note_stale() { is_stale_ = true; }
  /// The draft's next value if it is for `symbol`.
  std::optional<Value> take_wish(SymbolId symbol) {
    if (draft_.empty() || wishes_from(symbol).empty() || draft_[0].symbol != symbol) return {};
    return std::exchange(draft_, draft_.subspan(1))[0].value;
  }
  /// The draft from its next cell that is not for a symbol before `symbol`.
  std::span<const Cell> wishes_from(SymbolId symbol);
  /// Replaces what is left of the draft, and returns that. The cells must outlive their use.
  std::span<const Cell> set_wishes(std::span<const Cell> draft) {
    return std::exchange(draft_, draft);
  }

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
  /// Tries `block` until it succeeds. If it never does, nothing is left of it.
  bool try_block(int tries, const std::function<bool()>& block);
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
    Value effort;
  };
  struct Cap {
    SymbolId size;
    Wide most;
  };

  Checkpoint checkpoint() const { return {state_.checkpoint(), draft_, cells_.size(), effort()}; }
  /// Undoes an attempt. False if there should be no other.
  bool roll_back(const Checkpoint& checkpoint);
  enum class Outcome : std::uint8_t { built, failed, stale };
  Outcome build_repetition(const Symbol& loop, Value index, const std::function<bool()>& body);
  /// The value nearest to `value` that meets the symbol's Membership.
  std::optional<Value> meet_membership(const Symbol& symbol, Interval range, Value value);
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
  /// The most cells that any try has started from, and the effort when the first such did.
  std::size_t furthest_ = 0;
  Value effort_at_furthest_ = 0;
  Value patience_ = 4'000'000;
  std::size_t dead_end_offset_ = 0;
  std::vector<Cap> caps_;
  std::optional<Cap> proposed_cap_;
  std::map<SymbolId, Odometer> sweeps_;
  Odometer* sweep_ = nullptr;
  Quotas quotas_;
  /// During `find_stale`: the whole draft, and what has been found.
  std::span<const Cell> searched_;
  std::set<std::size_t> stale_;
  bool is_stale_ = false;
};

/// Replaces each key by its rank, earlier ones first among equals.
void replace_by_ranks(std::vector<Value>& keys);

}  // namespace lockstep::gen
