// The ways to test a program. Each stops at its first finding unless it says otherwise, and ends
// early at Ctrl-C.
#pragma once

#include "fuzz/stress/search.hpp"

namespace lockstep {

struct StressOptions {
  SearchBounds bounds;
  Aftermath aftermath;
  /// The names of stages to leave out.
  Words skipped;
  bool find_unreached = false;
};

/// The stages of the table.
Outcome stress(const Context& context, const Program& program, const StressOptions& options);

/// Earlier findings and the samples, and then coverage-guided fuzzing alone, which keeps what it
/// learns in `corpus`.
Outcome campaign(const Context& context, const Program& program, const StressOptions& options,
                 const fs::path& corpus);

/// Judges both builds on every case of a listed stage, and keeps going after a finding.
Outcome replay(const Context& context, const Program& program, Stage given,
               const Aftermath& aftermath);

/// Any stages at all.
Outcome run_stages(const Context& context, const Program& program, std::vector<Stage> stages,
                   const SearchBounds& bounds, const Aftermath& aftermath,
                   std::size_t most_findings = 1);

}  // namespace lockstep
