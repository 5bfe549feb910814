#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <stop_token>

namespace lockstep {

using Seconds = std::chrono::duration<double>;
inline constexpr Seconds forever{std::numeric_limits<double>::infinity()};

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Work was given up at its deadline. Being thrown, it cannot be mistaken for a result.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("interrupted") {}
};

/// When to give work up: once a stop is requested, or a span of wall time is over. By default,
/// never.
class Deadline {
 public:
  Deadline() = default;
  explicit(false) Deadline(std::stop_token stop, Seconds span = forever)
      : stop_(std::move(stop)), span_(span) {}

  /// The earlier of this one and `span` from now.
  Deadline within(Seconds span) const { return {stop_, std::min(span, left())}; }

  Seconds left() const { return span_ - watch_.elapsed(); }
  bool has_passed() const { return stop_.stop_requested() || left() <= Seconds::zero(); }

 private:
  std::stop_token stop_;
  Seconds span_ = forever;
  Stopwatch watch_;
};

}  // namespace lockstep
