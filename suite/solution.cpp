#include "suite/solution.hpp"

#include <cmath>

#include "base/error.hpp"

namespace lockstep {
namespace {

std::string any_of_these(const std::set<Verdict>& verdicts) {
  if (verdicts == Expectation::rejected().required) return "rejected";
  Words names;
  for (const Verdict verdict : verdicts) names.emplace_back(name_of(verdict));
  return fmt::to_string(fmt::join(names, " or "));
}

}  // namespace

std::optional<std::string> surprise(const Expectation& expected,
                                    const std::vector<SubtaskResult>& results) {
  bool has_required = expected.required.empty();
  for (const SubtaskResult& result : results) {
    const bool is_scored = expected.passes && !result.subtask.empty() && !result.verdicts.empty();
    const bool must_pass = is_scored && std::ranges::count(*expected.passes, result.subtask) > 0;
    if (is_scored && must_pass != result.has_passed())
      return fmt::format("it should {} {}", must_pass ? "pass" : "fail", result.subtask);
    for (const Verdict verdict : result.verdicts) {
      has_required |= expected.required.contains(verdict);
      if (verdict == Verdict::ok || expected.permitted.contains(verdict)) continue;
      return expected.is_right() ? "it should pass every test"
                                 : fmt::format("it should fail only by {}, not by {}",
                                               any_of_these(expected.permitted), name_of(verdict));
    }
  }
  if (has_required) return std::nullopt;
  return "it should be " + any_of_these(expected.required);
}

Seconds limit_for(Seconds slowest) {
  return Budget::time_limit_step *
         std::max(2.0, std::ceil(Budget::right_margin * slowest / Budget::time_limit_step));
}

}  // namespace lockstep
