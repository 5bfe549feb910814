#pragma once

#include "judge/program.hpp"

namespace lockstep {

/// The one line that says what a sanitizer or an assertion found. Nothing if the run has no report,
/// or only one of running out of memory.
std::optional<std::string> sanitizer_summary(const Run& run);

/// What a run of a sanitized build reports, and where in the user's own code.
struct Diagnosis {
  std::string summary;
  std::optional<SourceLine> line;

  /// Sanitized frames are large, so this one may be the sanitizer's own doing.
  bool is_stack_overflow() const { return summary.starts_with("stack-overflow"); }
  std::string text() const;
};

std::optional<Diagnosis> diagnose(const Program& program, const Run& run);

}  // namespace lockstep
