#pragma once

#include <mutex>

#include "judge/input_space.hpp"

namespace lockstep {

/// The problem's time limit if it states one. Otherwise one that is scaled to the language, and to
/// this machine by the time that a right program, the baseline, takes at full size. Any worker may
/// use it.
class TimeLimit {
 public:
  TimeLimit(std::optional<Seconds> stated, std::optional<Program> baseline, InputSpacePtr inputs)
      : stated_(stated), baseline_(std::move(baseline)), inputs_(std::move(inputs)) {}

  const std::optional<Seconds>& stated() const { return stated_; }
  /// No limit is shorter. Unlike the real one, this costs nothing to find out.
  Seconds least() const { return stated_.value_or(Budget::usual_time_limit); }
  Seconds of(const Program& program, const TestCase& test, const Deadline& deadline);

  /// Far below the limits. Problems whose limits are small themselves have no such cases.
  bool is_easy(const TestCase& test) const;

 private:
  /// The baseline's time on uniform input at full size, as if it were in C++. 0 if unknown.
  Seconds baseline_time(const Deadline& deadline);

  std::optional<Seconds> stated_;
  std::optional<Program> baseline_;
  InputSpacePtr inputs_;
  std::mutex mutex_;
  std::optional<Seconds> baseline_time_;
};

}  // namespace lockstep
