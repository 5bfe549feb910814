#pragma once

#include "judge/expectation.hpp"
#include "judge/program.hpp"

namespace lockstep {

struct Solution {
  Program program;
  Expectation expected;
  /// It is right, but nobody has promised that it keeps to the limits.
  bool may_be_slow = false;

  bool can_be_mutated() const {
    return expected.is_right() && program.source().language.family == Language::Family::native;
  }
};

/// The verdicts that a solution got on the tests of one subtask.
struct SubtaskResult {
  std::string subtask;
  std::set<Verdict> verdicts;

  bool has_passed() const { return verdicts.size() == verdicts.count(Verdict::ok); }
};

/// How the results differ from what is expected, if they do.
std::optional<std::string> surprise(const Expectation& expected,
                                    const std::vector<SubtaskResult>& results);

/// A round limit that leaves the slowest right solution as much time again.
Seconds limit_for(Seconds slowest);

}  // namespace lockstep
