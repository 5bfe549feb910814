#include "gen/format/eraser.hpp"

#include <ranges>

namespace lockstep::gen {
namespace {

/// Following more erased insertions than this would be slow, and seldom right.
constexpr std::size_t max_shifts = 8;

bool is_bounded_by(const Symbol& field, SymbolId bound) {
  return std::ranges::find(field.bounded_by, bound) != field.bounded_by.end();
}

}  // namespace

void Construct::erase(Eraser& eraser) const { eraser.keep_cell(); }

Draft erase(const Format& format, const Case& input, const Erasure& erasure) {
  return Eraser(format, input, erasure).run();
}

Eraser::Eraser(const Format& format, const Case& input, const Erasure& erasure)
    : format_(format), input_(input), erasure_(erasure), next_(erasure.at + 1) {
  invariant(erasure.at < input.size(), "an erasure starts at a cell");
  draft_.reserve(input.size());
  draft_.assign(input.begin(), input.begin() + next_);
  draft_.back().value -= erasure.count;
}

Draft Eraser::run() {
  // The size reaches to the end of the repetition that holds it.
  const SymbolId scope = format_[size()].loop;
  while (next_ < input_.size() && input_[next_].symbol > size() &&
         (scope == no_symbol || format_[scope].encloses(input_[next_].symbol))) {
    format_[input_[next_].symbol].owner->erase(*this);
  }
  draft_.insert(draft_.end(), input_.begin() + next_, input_.end());
  return std::move(draft_);
}

Interval Eraser::erased(const Symbol& loop) const {
  if (!loop.counted_by || loop.counted_by->symbol != size()) return Interval::nothing();
  // With n-1 elements, the first of the n things has none of its own.
  const auto [symbol, slope, offset] = *loop.counted_by;
  const Wide first = std::max<Wide>(0, erasure_.first * slope + std::min<Wide>(0, offset));
  return {first, first + erasure_.count * slope - 1};
}

Value Eraser::renumbered(const Cell& cell) const {
  const Symbol& field = format_[cell.symbol];
  if (erasure_.mode == Erasure::Mode::plain || !field.role.base || field.is_size) return cell.value;
  Wide value = cell.value;
  const bool inclusive_end = field.role.ends_range && field.range.low == *field.role.base;
  const bool exclusive_end = field.role.ends_range && !inclusive_end;
  // Latest first: each position counts in the sequence as the operations before it left it.
  for (const Shift& shift : shifts_ | std::views::reverse) {
    if (!is_bounded_by(field, shift.step.symbol)) continue;
    // An element that is no longer removed takes its place back from the one that had moved in.
    const bool displaced = shift.step.offset < 0 && value == shift.position && !exclusive_end;
    if (value > shift.position || displaced) value -= shift.step.offset;
  }
  const Wide first = Wide{erasure_.first} + *field.role.base;
  if (is_bounded_by(field, size()) && value >= first) {
    // A position that was erased moves to the nearest survivor inside its range.
    value = std::max(value - erasure_.count, inclusive_end ? first - 1 : first);
  }
  return Interval::of_values().nearest(value);
}

void Eraser::keep_cell() {
  const Cell cell = take();
  add_cell({cell.symbol, renumbered(cell)});
}

void Eraser::filter_sequence() {
  const SymbolId sequence = input_[next_].symbol;
  const Interval gone = erased(format_[sequence]);
  for (Value index = 0; next_is(sequence); ++index) {
    gone.contains(index) ? skip(1) : keep_cell();
  }
}

void Eraser::filter_repetition() {
  const Cell& marker = input_[next_];
  if (!erased(format_[marker.symbol]).contains(marker.value)) {
    keep_cell();
    return;
  }
  for (const std::size_t end = format_.end_of(input_, next_); next_ < end; ++next_) {
    const auto& step = format_[input_[next_].symbol].role.counter_step;
    if (step && shifts_.size() < max_shifts) shifts_.push_back({*step, input_[next_].value});
  }
}

void Eraser::lower_count(const Symbol& loop, Value count) {
  if (!loop.counted_by || loop.counted_by->symbol == size()) return;
  const auto cell =
      std::ranges::find(draft_.rbegin(), draft_.rend(), loop.counted_by->symbol, &Cell::symbol);
  if (cell != draft_.rend()) cell->value -= static_cast<Value>(count / loop.counted_by->slope);
}

}  // namespace lockstep::gen
