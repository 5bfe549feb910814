#pragma once

#include <atomic>

#include "fuzz/guided/guided.hpp"

namespace lockstep {

/// Shared between the tool and its fuzzing workers.
struct Scoreboard {
  std::atomic<std::uint64_t> checked;
  std::atomic<std::uint64_t> unchecked;
  std::atomic<bool> has_stopped;

  std::uint64_t cases() const { return checked + unchecked; }
};

struct DriverSetup {
  const Context& context;
  const Program& program;
  const GuidedOptions& options;
  fs::path seeds;
  /// Where a worker leaves an input that needs a closer look, before it exits.
  fs::path failure;
  Scoreboard& board;
};

/// A random case that a person could read, to mutate from. Nothing if it is not legal.
std::optional<TestCase> draw_seed_case(const InputSpace& inputs, Random& random,
                                       const Deadline& deadline);

/// The life of the worker with this index, in a fork of the tool.
[[noreturn]] void drive_libfuzzer(const DriverSetup& setup, int index);

}  // namespace lockstep
