// How a random case chooses its numbers. Uniform ones never repeat a key, fill one bucket or build
// a path, so each case gives each of its draws a habit.
#pragma once

#include <array>
#include <bit>

#include "lockstep/machine/case.hpp"
#include "lockstep/machine/random.hpp"

namespace lockstep::internal::machine {

/// The numbers from `low` to `high`, with arithmetic that cannot overflow.
struct Bounds {
  Value low = 0;
  Value high = 0;

  std::uint64_t span() const { return static_cast<std::uint64_t>(high) - low; }
  Value clamp(Value value) const { return std::clamp(value, low, high); }
  Value simplest() const { return clamp(0); }
  /// The number so far above `low`, counting round and round.
  Value at(std::uint64_t offset) const {
    return static_cast<Value>(low + (offset <= span() ? offset : offset % (span() + 1)));
  }
  Value wrap(std::uint64_t value) const { return at(value - low); }
  Value nearest(std::uint64_t value) const { return clamp(static_cast<Value>(value)); }
};

class ValueMix {
 public:
  /// For a case of about `length` operations.
  ValueMix(Random& random, std::size_t length) : random_(random), salt_(random.next()) {
    const std::uint64_t choices = random.one_in(2) ? 2 * length : 2 + random.below(2 * length);
    universe_ = random.one_in(3) ? 2 + random.below(7) : choices;
    stride_ = random.one_in(4) ? 1 + random.below(64) : std::uint64_t{2} << random.below(12);
    is_signed_ = random.one_in(3);
    noise_ = random.one_in(2) ? 0 : 1 << random.below(5);
    constexpr std::array common = {Habit::uniform, Habit::small, Habit::small,   Habit::pool,
                                   Habit::pool,    Habit::mixed, Habit::strided, Habit::mixed};
    shared_ = common[random.below(common.size())];
    dissent_ = random.one_in(2) ? 0 : 1 + random.below(4);
  }

  /// Gives the draws other habits from here on.
  void start_phase() { phase_ = random_.next(); }

  /// `slot` tells the draws of the machine apart.
  Value draw(Bounds bounds, std::size_t slot) {
    const std::uint64_t bits = Random::scramble(salt_ + phase_ + slot);
    Habit habit = bounds.span() <= narrow_span && bits % 8 != 0 ? Habit::uniform : shared_;
    if ((bits >> 8) % 4 < dissent_) habit = static_cast<Habit>((bits >> 16) % habit_count);
    if (habit == Habit::mixed || (noise_ != 0 && random_.below(64) < noise_))
      habit = static_cast<Habit>(random_.below(habit_count));
    Value& previous = previous_[slot % previous_.size()];
    previous = by_habit(habit, bounds, previous);
    if (bounds.span() > narrow_span) recent_[recent_count_++ % recent_.size()] = previous;
    return previous;
  }

 private:
  enum class Habit {
    uniform,
    small,
    /// A few numbers from anywhere, which all operations share.
    pool,
    /// Multiples of one number, which fall in one bucket.
    strided,
    lowest,
    highest,
    rising,
    falling,
    nearby,
    extreme,
    recent,
    mixed
  };
  static constexpr std::uint64_t habit_count = static_cast<std::uint64_t>(Habit::mixed) + 1;
  /// Such bounds need no help to repeat a number.
  static constexpr std::uint64_t narrow_span = 16;

  Value uniform(Bounds bounds) {
    return bounds.at(bounds.span() >> 24 == 0 ? random_.below(bounds.span() + 1) : random_.next());
  }

  Value small(Bounds bounds, std::uint64_t stride) {
    const std::uint64_t below = is_signed_ && bounds.low < 0 ? universe_ / 2 : 0;
    return bounds.wrap(bounds.simplest() + (random_.below(universe_) - below) * stride);
  }

  Value extreme(Bounds bounds) {
    const std::uint64_t inward = random_.one_in(3) ? 1 : 0;
    const std::uint64_t power = std::uint64_t{1}
                                << random_.below(1 + std::bit_width(bounds.span() / 2));
    const std::uint64_t jitter = random_.below(3) - 1;
    switch (random_.below(7)) {
      case 0:
      case 1: return bounds.at(inward);
      case 2:
      case 3: return bounds.at(bounds.span() - inward);
      case 4: return bounds.nearest(jitter);
      case 5: return bounds.at(bounds.span() / 2 + inward);
      default: return bounds.nearest((is_signed_ ? 0 - power : power) + jitter);
    }
  }

  Value by_habit(Habit habit, Bounds bounds, std::uint64_t previous) {
    switch (habit) {
      case Habit::small: return small(bounds, 1);
      case Habit::strided: return small(bounds, stride_);
      case Habit::pool: return bounds.at(Random::scramble(salt_ ^ random_.below(universe_)));
      case Habit::lowest: return bounds.low;
      case Habit::highest: return bounds.high;
      case Habit::rising: return bounds.wrap(previous + 1);
      case Habit::falling:
        return bounds.nearest(previous) == bounds.low ? bounds.high : bounds.nearest(previous - 1);
      case Habit::nearby: return bounds.nearest(previous + random_.below(5) - 2);
      case Habit::extreme: return extreme(bounds);
      case Habit::recent: return recent(bounds);
      default: return uniform(bounds);
    }
  }

  Value recent(Bounds bounds) {
    if (recent_count_ == 0) return uniform(bounds);
    const std::uint64_t earlier = recent_[random_.below(std::min(recent_count_, recent_.size()))];
    return bounds.wrap(earlier + (random_.one_in(3) ? random_.below(3) - 1 : 0));
  }

  Random& random_;
  std::uint64_t salt_;
  std::uint64_t phase_ = 0;
  /// How many different numbers the habits that repeat have.
  std::uint64_t universe_;
  std::uint64_t stride_;
  bool is_signed_;
  /// Of 64 draws, how many ignore their habit.
  std::uint64_t noise_;
  Habit shared_;
  /// Of 4 slots, how many have a habit of their own.
  std::uint64_t dissent_;
  std::array<Value, 32> previous_{};
  std::array<Value, 16> recent_{};
  std::size_t recent_count_ = 0;
};

}  // namespace lockstep::internal::machine
