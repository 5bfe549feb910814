#include "gen/format/builder.hpp"

#include <numeric>

#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

constexpr int shakes_per_line = 24;
constexpr int tries_per_repetition = 6;
constexpr std::size_t sweeps_per_line = 256;
/// Loops inside loops stop here: with no limit on their sum they could fill any memory.
constexpr Value nested_cell_limit = 10'000'000;

}  // namespace

std::optional<Case> repair(const Format& format, std::span<const Cell> draft) {
  Source simplest;
  return Builder(format, draft, simplest, 0).run(3);
}

void replace_by_ranks(std::vector<Value>& keys) {
  std::vector<std::pair<Value, std::size_t>> sorted;
  sorted.reserve(keys.size());
  for (const Value key : keys) sorted.emplace_back(key, sorted.size());
  std::ranges::sort(sorted);
  for (Value rank = 0; const auto& [key, index] : sorted) keys[index] = rank++;
}

Builder::Builder(const Format& format, std::span<const Cell> draft, Source& source,
                 std::uint64_t seed)
    : state_(format), draft_(draft), source_(source), random_(seed) {
  cells_.reserve(draft.size() + 16);
}

std::optional<Case> Builder::run(int tries) {
  if (!try_block(tries, [&] { return format().root->build(*this); })) return std::nullopt;
  return Case(std::move(cells_));
}

std::string Builder::explain_dead_end() const {
  return format().message_at(dead_end_offset_,
                             "after many tries, found no input that satisfies this line");
}

std::span<const Cell> Builder::wishes_from(SymbolId symbol) {
  while (!draft_.empty() && draft_[0].symbol < symbol && draft_[0].symbol > open_loop_) {
    draft_ = draft_.subspan(1);
  }
  return draft_;
}

std::optional<Value> Builder::choose(const Symbol& symbol, Interval range) {
  const std::optional<Value> wish = take_wish(symbol.id);
  const Interval declared = range;
  if (!symbol.uses.constraints.empty()) range = shave(state_, symbol, range);
  for (const Cap& cap : caps_) {
    if (cap.size == symbol.id) range.high = std::min(range.high, std::max(range.low, cap.most));
  }
  if (range.empty()) {
    const Constraint* cause =
        declared.empty() ? nullptr
                         : doomed_constraint(state_, symbol, {declared.high, declared.high});
    dead_end(cause == nullptr ? symbol.offset : cause->offset);
    return std::nullopt;
  }
  if (sweep_ != nullptr && symbol.uses.in_condition) return sweep_->draw(range);
  Value value =
      wish ? range.nearest(*wish) : source_.draw(symbol, range, state_.progress(symbol.loop));
  const int strength = block_failures_ + (symbol.uses.in_condition ? line_failures_ : 0);
  if (strength > 0) value = shaken(symbol, value, range, strength);
  invariant(range.contains(value), "a drawn value lies in its range");
  return symbol.uses.constraints.empty() ? value : hopeful_near(state_, symbol, range, value);
}

/// Gentle at first, so that a pattern or a wish survives as far as it can.
Value Builder::shaken(const Symbol& symbol, Value value, Interval range, int strength) {
  if (strength < 8 && random_.one_in(3)) return value;
  if (strength < 4) return range.nearest(Wide{value} + random_.between(-strength, strength));
  // A tiny case must not turn into a huge one until all else has failed.
  if (symbol.is_size && strength < 32) {
    range.high = range.nearest(2 * Wide{std::max<Value>(value, 0)} + strength);
  }
  if (strength % 2 == 0 && !symbol.is_size) return random_.between(range.low, range.high);
  return random_.logarithmic(range.low, range.high);
}

std::vector<Value> Builder::arrangement(const Symbol& symbol, Value count) {
  std::vector<Value> order(count);
  if (source_.is_uniform(symbol) || is_retrying(symbol)) {
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    return order;
  }
  for (Value i = 0; i < count; ++i) order[i] = source_.draw(symbol, {0, count - 1}, {i, count});
  replace_by_ranks(order);
  return order;
}

bool Builder::start_loop(const Symbol& loop, Wide count) {
  if (count < 0) return dead_end(loop.offset);
  const Value cells_each = loop.last - loop.id + 1;
  const Value room =
      std::max<Value>(0, cell_limit_ - std::ssize(cells_)) / std::min<Value>(cells_each, 5);
  if (count > room) return run_dry(loop, room / 4);
  if (open_loop_ == no_symbol) {
    cells_.reserve(cells_.size() +
                   static_cast<std::size_t>(count) * std::min<Value>(cells_each, 5));
  }
  allowance_ = std::max(allowance_, 8 * (std::ssize(cells_) + static_cast<Value>(count)));
  state_.start_loop(loop.id, static_cast<Value>(count));
  return true;
}

bool Builder::repeat(const Symbol& loop, const std::function<bool()>& body) {
  const Value count = state_.progress(loop.id).count;
  const Value first_cell = std::ssize(cells_);
  const bool generating = wishes_from(loop.id).empty();
  const SymbolId outer = std::exchange(open_loop_, loop.id);
  Value index = 0;
  for (; index < count; ++index) {
    const Value made = std::ssize(cells_) - first_cell;
    if (generating && made > nested_cell_limit && made > index * (loop.last - loop.id + 1)) break;
    wishes_from(loop.last + 1);
    take_wish(loop.id);
    state_.start_repetition(loop.id, index);
    add_cell(loop.id, index);
    if (!try_block(tries_per_repetition, body)) break;
  }
  open_loop_ = outer;
  if (index == count) return true;
  const std::size_t cause = dead_end_offset_;
  run_dry(loop, index);
  return dead_end(cause);
}

bool Builder::roll_back(const Checkpoint& checkpoint) {
  const Value cells = std::ssize(cells_) - checkpoint.cells + 1;
  wasted_ += cells;
  undone_ += cells;
  state_.roll_back(checkpoint.state);
  draft_ = checkpoint.draft;
  cells_.resize(checkpoint.cells);
  return !source_.is_exhaustive() && undone_ < allowance_ + 400 * std::ssize(cells_);
}

bool Builder::try_block(int tries, const std::function<bool()>& block) {
  const Checkpoint start = checkpoint();
  if (block()) return true;

  const int outer_failures = block_failures_;
  const std::size_t outer_caps = caps_.size();
  const bool whole_case = open_loop_ == no_symbol;
  bool built = false;
  for (int failures = 0; !built;) {
    const bool may_go_on = roll_back(start);
    // A cap makes the next try cheaper, so it gets its turn however much has been wasted.
    const bool cap_helps = proposed_cap_ && proposed_cap_->size > open_loop_ &&
                           caps_.size() < outer_caps + 4 && !source_.is_exhaustive();
    if (cap_helps && (may_go_on || (whole_case && failures == 0))) {
      caps_.push_back(*std::exchange(proposed_cap_, std::nullopt));
      if (whole_case) undone_ = 0;
    } else if (may_go_on && ++failures < tries) {
      caps_.resize(outer_caps);
      block_failures_ = outer_failures + failures;
    } else {
      break;
    }
    built = block();
  }
  block_failures_ = outer_failures;
  caps_.resize(outer_caps);
  return built;
}

bool Builder::try_line(SymbolId first, bool has_conditions, const std::function<bool()>& line,
                       std::size_t taken) {
  const Checkpoint start = checkpoint();
  if (line()) return true;

  // A list of strings tries each of them inside its own line's tries.
  const int outer_failures = line_failures_;
  bool built = false;
  while (!built && roll_back(start) && has_conditions) {
    if (++line_failures_ > shakes_per_line) {
      built = sweep_line(first, start, line, taken);
      break;
    }
    built = line();
  }
  line_failures_ = outer_failures;
  return built;
}

/// Under a `distinct`, each line's sweep resumes after its last success, so filling it to the brim
/// takes one pass over the tuples in all. Otherwise the lowest values, which use up least of any
/// sum, come first every time.
bool Builder::sweep_line(SymbolId first, const Checkpoint& start, const std::function<bool()>& line,
                         std::size_t taken) {
  Odometer* const outer = std::exchange(sweep_, &sweeps_[first]);
  bool built = false;
  int laps = 0;
  for (auto left = sweeps_per_line + taken; left > 0 && laps < 2; --left) {
    built = line();
    if (!sweep_->advance()) ++laps;
    if (built || !roll_back(start)) break;
  }
  if (!built || taken == 0) *sweep_ = {};
  sweep_ = outer;
  return built;
}

bool Builder::dead_end(std::size_t offset) {
  dead_end_offset_ = offset;
  return false;
}

bool Builder::run_dry(const Symbol& loop, Wide reachable) {
  if (const auto& counted_by = loop.counted_by) {
    const Wide most = (reachable - counted_by->offset) / counted_by->slope;
    if (most >= format()[counted_by->symbol].range.low) proposed_cap_ = {counted_by->symbol, most};
  } else if (const auto sizes = loop.count.symbols(); !sizes.empty() && reachable > 0) {
    proposed_cap_ = {sizes.back(), state_.value(sizes.back()) / 16};
  }
  return dead_end(loop.offset);
}

}  // namespace lockstep::gen
