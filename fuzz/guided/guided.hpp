// Coverage-guided fuzzing of a program that knows nothing of it. libFuzzer runs in forks of the
// tool, since its driver never returns. Its target runs the program's traced build, and copies the
// trace into libFuzzer's extra counters.
#pragma once

#include "judge/finding.hpp"
#include "judge/progress.hpp"

namespace lockstep {

/// Whether libFuzzer was there to link when the tool was built.
bool has_libfuzzer();

struct GuidedOptions {
  /// libFuzzer's corpus folder, which is read first and then added to.
  fs::path corpus;
  std::uint64_t seed = 0;
  int workers = 1;
  Seconds time{};
  std::optional<std::uint64_t> cases;
};

struct GuidedResult {
  std::uint64_t cases = 0;
  std::uint64_t unchecked = 0;
  std::optional<Suspect> suspect;
};

/// Stops at the first failure. Requires a format and a traced build, and that no worker is running.
GuidedResult fuzz_guided(Judge& judge, const Program& program, const GuidedOptions& options,
                         Progress& progress);

/// The entries that are legal, newest first. One that a kill cut short is passed over.
std::vector<Test> read_corpus(const Problem& problem, const fs::path& corpus);

}  // namespace lockstep
