// A machine's jobs from start to result: searching, and replaying one case.
#pragma once

#include "lockstep/machine/result.hpp"
#include "lockstep/machine/search.hpp"
#include "lockstep/machine/shrinker.hpp"

namespace lockstep::internal::machine {

/// For one job.
class Engine {
 public:
  Engine(const Subject& subject, const MachineOptions& options)
      : subject_(subject), options_(options), supervisor_(subject, options.in_process) {
    constexpr std::uint64_t sanitizer_mebibytes = 1024;
    limits_.cpu_seconds = options.time_limit;
    limits_.memory_bytes = (options.memory_limit + (has_sanitizer_heap() ? sanitizer_mebibytes : 0))
                           << 20;
  }

  /// The regression tests, and then random cases.
  MachineResult search() {
    if (subject_.operations.empty()) return doubt(conclude({}), "the machine has no operation");
    for (const std::string& text : subject_.regressions) {
      if (auto failure = play(text)) return conclude(std::move(failure));
    }
    MachineResult result = shrunk(conclude(Search(supervisor_, options_, limits_).run()));
    result.seed = options_.seed;
    if (result.failure) return result;
    for (std::size_t i = 0; i < subject_.names.size(); ++i) {
      if (!result.totals.has_run[i]) result.never_run.push_back(subject_.names[i]);
    }
    if (result.totals.operations == 0)
      return doubt(result,
                   result.totals.cases == 0 ? "no case was run" : "every operation was skipped");
    if (result.totals.comparisons == 0)
      return doubt(result, "nothing was compared: call lockstep::same, or add a machine.check");
    return result;
  }

  /// Throws IllegalCase if it passes, but is not what the machine could have drawn.
  MachineResult replay(std::string_view text, bool should_shrink) {
    const MachineResult result = conclude(play(text));
    if (!result.failure && result.totals.operations == 0) return doubt(result, "the case is empty");
    return should_shrink ? shrunk(result) : result;
  }

  /// An input of the fuzzer's, shrunk.
  MachineResult replay_bytes(std::span<const std::uint8_t> bytes) {
    const Batch batch = [&](Player& player, std::uint64_t) { return player.play_bytes(bytes); };
    return shrunk(conclude(supervisor_.first_failure(0, 1, batch, limits_)));
  }

  /// For a fuzzer, which watches the process itself. Nothing if the case passes.
  std::optional<MachineResult> play_here(std::span<const std::uint8_t> bytes) {
    if (supervisor_.player().play_bytes(bytes)) return std::nullopt;
    return conclude(failure_in(supervisor_.player().journal()));
  }

 private:
  static const char* verdict_of(Fault fault) {
    constexpr std::array names = {"ok",        "wrong-answer", "runtime-error", "runtime-error",
                                  "sanitizer", "time-limit",   "memory-limit"};
    return names.at(static_cast<std::size_t>(fault));
  }

  static MachineResult doubt(MachineResult result, const char* cause) {
    result.verdict = "no-verdict";
    result.detail = cause;
    return result;
  }

  std::optional<Failure> play(std::string_view text) {
    supervisor_.totals().misfits = 0;
    auto failure = supervisor_.replay({from_text(text, subject_.names)}, limits_);
    if (!failure && supervisor_.totals().misfits > 0) {
      throw IllegalCase(
          "the case does not fit the machine: an operation was skipped, or a number is out of "
          "bounds or was never drawn");
    }
    return failure;
  }

  void describe(std::optional<Failure> failure, MachineResult& result) const {
    result.verdict = verdict_of(failure ? failure->fault : Fault::none);
    if (!failure) return;
    result.detail = failure->detail;
    result.operations = to_text(failure->cells, subject_.names);
    result.size = step_count(failure->cells);
    result.failure = std::move(failure);
  }

  MachineResult conclude(std::optional<Failure> failure) const {
    MachineResult result;
    describe(std::move(failure), result);
    result.original_size = result.size;
    result.totals = supervisor_.totals();
    result.search_seconds = now() - start_;
    return result;
  }

  MachineResult shrunk(MachineResult result) {
    if (!result.failure || result.failure->needs_history || options_.in_process ||
        options_.shrink_time <= 0)
      return result;
    const Case cells = Shrinker(supervisor_, *result.failure, limits_, options_.shrink_time).run();
    // Under the full limits, and for the whole report.
    if (auto failure = supervisor_.replay({cells}, limits_)) describe(std::move(failure), result);
    return result;
  }

  const Subject& subject_;
  MachineOptions options_;
  Supervisor supervisor_;
  Limits limits_;
  double start_ = now();
};

}  // namespace lockstep::internal::machine
