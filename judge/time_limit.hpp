#pragma once

#include <mutex>

#include "judge/input_space.hpp"

namespace lockstep {

/// The problem's time limit if it states one. Otherwise one that is scaled to the language, and to
/// this machine by the time that a sound program takes at full size. Any worker may use it.
class TimeLimit {
 public:
  TimeLimit(std::optional<Seconds> stated, std::optional<Program> sound, InputSpacePtr inputs)
      : stated_(stated), sound_(std::move(sound)), inputs_(std::move(inputs)) {}

  const std::optional<Seconds>& stated() const { return stated_; }
  /// No limit is shorter. Unlike the real one, this costs nothing to find out.
  Seconds least() const { return stated_.value_or(Budget::usual_time_limit); }
  Seconds of(const Program& program, const TestCase& test, const Deadline& deadline);

  /// Far below the limits. Problems whose limits are small themselves have no such cases.
  bool is_easy(const TestCase& test) const;

 private:
  /// The sound program's time on uniform input at full size, as if it were in C++. 0 if unknown.
  Seconds sound_time(const Deadline& deadline);

  std::optional<Seconds> stated_;
  std::optional<Program> sound_;
  InputSpacePtr inputs_;
  std::mutex mutex_;
  std::optional<Seconds> sound_time_;
};

}  // namespace lockstep
