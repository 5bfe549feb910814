// Edits of a case. They need no care for what is legal: playing the result sees to that.
#pragma once

#include "lockstep/machine/case.hpp"
#include "lockstep/machine/random.hpp"

namespace lockstep::internal::machine {

/// A case whose steps can be found by number.
class Editor {
 public:
  explicit Editor(Case cells) : cells_(std::move(cells)), starts_(step_starts(cells_)) {}

  const Case& cells() const { return cells_; }
  std::size_t steps() const { return starts_.size() - 1; }

  /// The steps in [first, last), or as many of them as there are.
  void erase(std::size_t first, std::size_t last) {
    cells_.erase(start(first), start(last));
    starts_ = step_starts(cells_);
  }

  /// Without the step that made an element, the positions past that element are one too high.
  void lower_positions(std::size_t first_step, Value above) {
    for (auto cell = start(first_step); cell != cells_.end(); ++cell) {
      if (cell->kind == Cell::Kind::position && cell->value > above) --cell->value;
    }
  }

  /// The same, for an element that moves as later steps insert before it. A step is taken to
  /// insert if it is of the same operation, at the place of its first draw.
  void erase_insertion(std::size_t step) {
    const Value operation = start(step)->value;
    Value place = start(step + 1) - start(step) > 1 ? start(step)[1].value : 0;
    erase(step, step + 1);
    for (; step < steps(); ++step) {
      const auto first = start(step);
      const auto last = start(step + 1);
      const bool pushes = first->value == operation && last - first > 1 && first[1].value <= place;
      for (auto cell = first; cell != last; ++cell) {
        if (cell->kind == Cell::Kind::position && cell->value > place) --cell->value;
      }
      if (pushes && place < INT32_MAX) ++place;
    }
  }

  /// One that keeps the number of steps.
  void tweak(Random& random, std::size_t operation_count) {
    if (cells_.empty()) return;
    const std::size_t step = random.below(steps());
    switch (random.below(8)) {
      case 0: return move(step, random.below(steps()));
      case 1: erase(step, step + 1); return add_step(random, operation_count);
      case 2: start(step)->value = static_cast<Value>(random.below(operation_count)); return;
      default: return tweak_draw(random);
    }
  }

  /// Anywhere: a step with all its draws to be made anew, or a copy of another.
  void add_step(Random& random, std::size_t operation_count) {
    Case step = {operation_cell(random.below(operation_count))};
    if (const std::size_t model = random.below(2 * steps() + 1); model < steps())
      step.assign(start(model), random.one_in(2) ? start(model + 1) : start(model) + 1);
    insert(random.below(steps() + 1), step);
  }

 private:
  Case::iterator start(std::size_t step) {
    return cells_.begin() + static_cast<std::ptrdiff_t>(starts_[std::min(step, steps())]);
  }

  void insert(std::size_t step, const Case& added) {
    cells_.insert(start(step), added.begin(), added.end());
    starts_ = step_starts(cells_);
  }

  void move(std::size_t from, std::size_t to) {
    const Case step(start(from), start(from + 1));
    erase(from, from + 1);
    insert(to, step);
  }

  void tweak_draw(Random& random) {
    Cell& cell = cells_[random.below(cells_.size())];
    const Cell other = cells_[random.below(cells_.size())];
    if (cell.is_operation()) return;
    const Value old = cell.value;
    const auto nudged = [&](std::uint64_t value) {
      return static_cast<Value>(value + random.below(3) - 1);
    };
    switch (random.below(5)) {
      case 0: cell.value = nudged(old); return;
      case 1: cell.value = nudged(other.value); return;
      case 2:
        // Two names for things become one, or one gets another.
        for (Cell& each : cells_) {
          if (!each.is_operation() && each.value == old) each.value = other.value;
        }
        return;
      default: cell.kind = Cell::Kind::blank;
    }
  }

  Case cells_;
  std::vector<std::size_t> starts_;
};

}  // namespace lockstep::internal::machine
