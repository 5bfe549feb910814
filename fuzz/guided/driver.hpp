#pragma once

#include <atomic>

#include "fuzz/guided/guided.hpp"

namespace lockstep {

/// Shared between the tool and its fuzzing workers.
struct Scoreboard {
  std::atomic<std::uint64_t> cases;
  std::atomic<std::uint64_t> unchecked;
  std::atomic<bool> has_stopped;
};

struct DriverSetup {
  Judge& judge;
  const Program& program;
  const GuidedOptions& options;
  fs::path seeds;
  /// Where a worker leaves an input that needs a closer look, before it exits.
  fs::path failure;
  Scoreboard& board;
};

/// The life of the worker with this index, in a fork of the tool.
[[noreturn]] void drive_libfuzzer(const DriverSetup& setup, int index);

}  // namespace lockstep
