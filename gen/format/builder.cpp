#include "gen/format/builder.hpp"

#include <numeric>

#include "gen/format/advice.hpp"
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

Draft without_stale(const Format& format, std::span<const Cell> draft) {
  Source simplest;
  const std::set<std::size_t> stale = Builder(format, draft, simplest, 0).find_stale();
  Draft kept;
  std::vector<std::optional<std::size_t>> latest(format.symbols.size());
  for (std::size_t at = 0; at < draft.size();) {
    if (!stale.contains(at)) {
      latest[draft[at].symbol] = kept.size();
      kept.push_back(draft[at++]);
      continue;
    }
    if (const auto size = latest[format[draft[at].symbol].counted_by->symbol]) --kept[*size].value;
    at = format.end_of(draft, at);
  }
  return kept;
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

std::set<std::size_t> Builder::find_stale() {
  searched_ = draft_;
  format().root->build(*this);
  return std::move(stale_);
}

std::string Builder::explain_dead_end() const {
  const std::string advice = advice_on_line(format(), dead_end_offset_);
  return format().message_at(dead_end_offset_,
                             "after many tries, found no input that satisfies this line" +
                                 (advice.empty() ? "" : "; instead of filtering, " + advice));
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
  // Ranks are not in the order of what they mean, so their ends say nothing.
  const bool is_estimated = !symbol.uses.constraints.empty() && symbol.codes.empty();
  if (is_estimated) range = shave(state_, symbol, range);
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
  if (sweep_ != nullptr && symbol.uses.in_condition) {
    if (symbol.uses.membership && !meet_membership(symbol, range, range.nearest(0))) return {};
    return sweep_->draw(range);
  }
  Value value = vary(symbol, range, wish);
  if (is_estimated) value = hopeful_near(state_, symbol, range, value);
  if (symbol.uses.is_counted) {
    const bool is_free = !wish && !source_.is_exhaustive();
    value = quotas_.steer(state_, symbol, range, value, is_free ? &random_ : nullptr);
  }
  return symbol.uses.membership ? meet_membership(symbol, range, value) : value;
}

Value Builder::vary(const Symbol& symbol, Interval range, std::optional<Value> wish) {
  if (sweep_ != nullptr && symbol.uses.in_condition) return sweep_->draw(range);
  Value value =
      wish ? range.nearest(*wish) : source_.draw(symbol, range, state_.progress(symbol.loop));
  const int strength = block_failures_ + (symbol.uses.in_condition ? line_failures_ : 0);
  if (strength > 0) value = shaken(symbol, value, range, strength);
  invariant(range.contains(value), "a drawn value lies in its range");
  return value;
}

std::optional<Value> Builder::meet_membership(const Symbol& symbol, Interval range, Value value) {
  const auto& [has, column, wanted] = *symbol.uses.membership;
  Pool& pool = state_.pool(has.symbol);
  state_.suppose(symbol.id, value);
  const Member member = state_.evaluate(has.operands);
  std::optional<Value> met;
  if (!wanted) {
    met = pool.nearest_absent(member, column, range);
  } else if (pool.size() > 0) {
    // If the nearest member is out of range, the one on the other side may not be.
    const Value nearest = pool.rank_near(member);
    for (const Value rank : {nearest, nearest + 1, nearest - 1}) {
      const Wide found = pool.by_value(Interval{0, pool.size() - 1}.nearest(rank))[0];
      if (!met && range.contains(found)) met = key_of(found);
    }
  }
  if (met != value) note_stale();
  if (!met) dead_end(symbol.offset);
  return met;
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
  Value count = state_.progress(loop.id).count;
  const Value first_cell = std::ssize(cells_);
  const bool generating = wishes_from(loop.id).empty();
  const SymbolId outer = std::exchange(open_loop_, loop.id);
  Value index = 0;
  while (index < count) {
    const Value made = std::ssize(cells_) - first_cell;
    if (generating && made > nested_cell_limit && made > index * (loop.last - loop.id + 1)) break;
    const Outcome outcome = build_repetition(loop, index, body);
    if (outcome == Outcome::failed) break;
    outcome == Outcome::built ? ++index : --count;
  }
  open_loop_ = outer;
  if (index == count) return true;
  const std::size_t cause = dead_end_offset_;
  run_dry(loop, index);
  return dead_end(cause);
}

Builder::Outcome Builder::build_repetition(const Symbol& loop, Value index,
                                           const std::function<bool()>& body) {
  const auto build = [&] {
    take_wish(loop.id);
    state_.start_repetition(loop.id, index);
    add_cell(loop.id, index);
    return try_block(tries_per_repetition, body) ? Outcome::built : Outcome::failed;
  };
  const std::span<const Cell> wished = wishes_from(loop.last + 1);
  // A graph runs on a draft of its own, whose lines cannot be left out.
  const bool may_be_stale = !searched_.empty() && !wished.empty() &&
                            &wished.back() == &searched_.back() && wished[0].symbol == loop.id &&
                            loop.counted_by && loop.counted_by->slope == 1;
  if (!may_be_stale) return build();
  const Checkpoint start = checkpoint();
  const bool outer_is_stale = std::exchange(is_stale_, false);
  const Outcome outcome = build();
  if (!std::exchange(is_stale_, outer_is_stale)) return outcome;
  roll_back(start);
  stale_.insert(searched_.size() - wished.size());
  draft_ = wished.subspan(format().end_of(wished, 0));
  return Outcome::stale;
}

bool Builder::roll_back(const Checkpoint& checkpoint) {
  const Value cells = std::ssize(cells_) - checkpoint.cells + 1;
  wasted_ += cells;
  undone_ += cells;
  state_.roll_back(checkpoint.state);
  draft_ = checkpoint.draft;
  cells_.resize(checkpoint.cells);
  if (checkpoint.cells > furthest_) {
    furthest_ = checkpoint.cells;
    effort_at_furthest_ = checkpoint.effort;
  }
  return !source_.is_exhaustive() && undone_ < allowance_ + 400 * std::ssize(cells_) &&
         effort() - effort_at_furthest_ < patience_;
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
      if (whole_case && failures == 0) {
        furthest_ = 0;
        effort_at_furthest_ = effort();
      }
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
