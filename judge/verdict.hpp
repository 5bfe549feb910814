#pragma once

#include <array>
#include <string_view>

#include "judge/compare.hpp"
#include "run/toolchain/native.hpp"

namespace lockstep {

enum class Verdict {
  ok,
  wrong_answer,
  runtime_error,
  sanitizer,
  time_limit,
  memory_limit,
  output_limit
};

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array names = {"ok",         "wrong-answer", "runtime-error", "sanitizer",
                                "time-limit", "memory-limit", "output-limit"};
  return names.at(static_cast<std::size_t>(verdict));
}

constexpr bool is_a_limit(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

/// A verdict with its evidence.
struct Judgement {
  Verdict verdict = Verdict::ok;
  Build build = Build::plain;
  /// What is wrong, in a line.
  std::string detail;
  /// For a wrong answer that no checker program judged.
  std::optional<Difference> difference;
  /// What the output was held to, if not to the case's answer.
  std::optional<std::string> expected;
  /// For a pass, whether a wrong output would have been noticed.
  bool is_checked = false;
  Run run;

  bool is_failure() const { return verdict != Verdict::ok; }
};

}  // namespace lockstep
