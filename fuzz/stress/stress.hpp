// The ways to test a program. Each stops at its first finding unless it says otherwise.
#pragma once

#include "fuzz/stress/investigation.hpp"
#include "fuzz/stress/search.hpp"

namespace lockstep {

struct StressOptions {
  Seconds time{30};
  /// Leaves out the stages that feedback guides.
  std::optional<std::uint64_t> cases;
  Shard shard;
  bool with_stored_recipes = true;
  /// The names of streams and stages to leave out.
  std::vector<std::string> skipped;
  bool find_unreached = false;
  /// In place of the problem's plan.
  std::optional<std::vector<Stream>> streams;
};

/// Samples and earlier findings, then the plan's streams, with a short search for slow inputs and
/// a coverage-guided one in between.
Outcome stress(const Investigation& investigation, const Program& program,
               const StressOptions& options);

/// The names that StressOptions::skipped may hold.
std::vector<std::string> stage_names(const Problem& problem);

/// Judges both builds on every test, and keeps going after a finding.
Outcome replay(const Investigation& investigation, const Program& program, const TestList& tests);

/// A coverage-guided campaign that keeps what it learns in `corpus`.
Outcome campaign(const Investigation& investigation, const Program& program, const fs::path& corpus,
                 Seconds time, std::optional<std::uint64_t> cases);

/// Warns if the problem's generator ignores its seed.
void check_generator(const Problem& problem, Progress& progress);

}  // namespace lockstep
