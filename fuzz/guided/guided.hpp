// Coverage-guided fuzzing of a program that knows nothing of it. libFuzzer runs in forks of the
// tool, since its driver never returns. Its target runs the program's traced build, and copies the
// trace into libFuzzer's extra counters.
#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// Whether libFuzzer was there to link when the tool was built.
bool has_libfuzzer();

struct GuidedOptions {
  /// libFuzzer's corpus folder, which is read first and then added to.
  fs::path corpus;
  std::uint64_t seed = 0;
  Seconds time{};
  std::optional<std::uint64_t> cases;
};

struct GuidedResult {
  std::uint64_t checked = 0;
  std::uint64_t unchecked = 0;
  /// The random cases that it started from, which libFuzzer does not add to the corpus.
  std::vector<TestCase> seeds;
  /// What the traced build failed on. Only the builds that users run can give it a verdict.
  std::optional<TestCase> failed_on;
};

/// Stops at the first failure. Requires a traced build, and that no worker is running.
GuidedResult fuzz_guided(const Context& context, const Program& program,
                         const GuidedOptions& options);

/// The entries that fit the format, newest first. One that a kill cut short is passed over.
std::vector<TestCase> read_corpus(const InputSpace& inputs, const fs::path& corpus);

}  // namespace lockstep
