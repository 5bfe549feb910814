#pragma once

#include <chrono>
#include <limits>

#include "run/process/interrupt.hpp"
#include "run/process/run.hpp"

namespace lockstep {

inline constexpr Seconds forever{std::numeric_limits<double>::infinity()};

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A span of wall time that starts now. Ctrl-C ends it early.
class Deadline {
 public:
  explicit Deadline(Seconds span) : span_(span) {}

  Seconds left() const { return span_ - watch_.elapsed(); }
  bool has_passed() const { return left() <= Seconds::zero() || interrupted(); }

 private:
  Seconds span_;
  Stopwatch watch_;
};

}  // namespace lockstep
