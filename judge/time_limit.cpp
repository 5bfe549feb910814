#include "judge/time_limit.hpp"

namespace lockstep {

Seconds TimeLimit::of(const Program& program, const TestCase& test, const Deadline& deadline) {
  if (stated_) return *stated_;
  if (is_easy(test)) return least() * std::min(program.allowance(), 2.0);
  return std::max(least() * std::min(program.allowance(), 5.0),
                  Budget::time_limit_margin * program.allowance() * baseline_time(deadline));
}

bool TimeLimit::is_easy(const TestCase& test) const {
  const auto is_far_above = [&](const gen::Symbol* size) {
    return static_cast<double>(size->range.high) > Budget::easy_ratio * test.extent.total;
  };
  return test.is_cheap() && inputs_->format() &&
         std::ranges::any_of(inputs_->format()->sizes(), is_far_above);
}

Seconds TimeLimit::baseline_time(const Deadline& deadline) {
  const std::scoped_lock lock(mutex_);
  if (baseline_time_) return *baseline_time_;
  const auto full =
      baseline_ && inputs_->follows_recipes() ? inputs_->draw({}, 0, deadline) : std::nullopt;
  if (!full) return baseline_time_.emplace();
  const Run run =
      baseline_->plain().run({.input = full->text, .fresh = true, .deadline = deadline});
  return baseline_time_.emplace(run.cpu / baseline_->allowance());
}

}  // namespace lockstep
