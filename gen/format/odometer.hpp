#pragma once

#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

/// Stands in for a random generator, and goes through every sequence of draws in turn. A draw's
/// range may depend on the draws before it.
class Odometer {
 public:
  Value draw(Interval range) {
    if (position_ == wheels_.size()) wheels_.emplace_back();
    Wheel& wheel = wheels_[position_++];
    wheel.last = range.high - range.low;
    wheel.shown = std::min(wheel.shown, wheel.last);
    return static_cast<Value>(range.low + wheel.shown);
  }

  /// Moves on to the next sequence. False if that was the last, and the first comes again.
  bool advance() {
    wheels_.resize(position_);
    position_ = 0;
    while (!wheels_.empty() && wheels_.back().shown == wheels_.back().last) wheels_.pop_back();
    if (!wheels_.empty()) ++wheels_.back().shown;
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    Wide shown = 0;
    Wide last = 0;
  };
  std::vector<Wheel> wheels_;
  std::size_t position_ = 0;
};

}  // namespace lockstep::gen
