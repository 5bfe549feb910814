#pragma once

#include <utility>

#include "run/process/process_tree.hpp"

namespace lockstep {

/// Follows a running program's use of time. A busy machine must not cause a timeout, so wall time
/// counts only while the program does not even want to run.
class TimeKeeper {
 public:
  TimeKeeper(Seconds limit, std::function<Seconds()> longer)
      : limit_(limit), longer_(std::move(longer)) {}

  bool allows(Seconds cpu) {
    if (cpu > limit_ && longer_) limit_ = std::exchange(longer_, {})();
    return cpu <= limit_;
  }

  Seconds cpu() const { return cpu_; }
  Seconds idle() const { return idle_; }
  bool is_due() const { return since_sample_.elapsed() >= Budget::tick; }

  void sample(const Usage& usage) {
    // A long gap means that the tool itself was stopped.
    const Seconds step =
        std::min<Seconds>(std::exchange(since_sample_, {}).elapsed(), 5 * Budget::tick);
    wall_ += step;
    if (!usage.is_running && usage.cpu <= cpu_) idle_ += step;
    cpu_ = usage.cpu;
  }

  bool is_idle() const {
    return idle_ > limit_ + Budget::idle_grace ||
           wall_ > Budget::wall_factor * limit_ + Budget::wall_grace;
  }
  bool is_over() {
    allows(idle_);  // Waiting earns the longer limit too.
    return !allows(cpu_) || is_idle();
  }

 private:
  Seconds limit_;
  std::function<Seconds()> longer_;
  Stopwatch since_sample_;
  Seconds cpu_{};
  Seconds idle_{};
  Seconds wall_{};
};

}  // namespace lockstep
