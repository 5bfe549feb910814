#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep {

/// Times are in seconds. The search ends at whichever of its two bounds comes first.
struct MachineOptions {
  std::uint64_t seed = 1;
  std::uint64_t cases = 50'000;
  double search_time = 10;
  /// At most. With 0, a failing case stays as it was found.
  double shrink_time = 30;
  /// An operation that computes for longer hangs.
  double time_limit = 0.5;
  /// In MiB. A build with AddressSanitizer gets more.
  std::uint64_t memory_limit = 1024;
  /// In one case.
  std::uint64_t max_operations = 20'000;
  /// Of every `shard_count` cases, only the one at `shard_index` is run.
  std::uint64_t shard_index = 0;
  std::uint64_t shard_count = 1;
  /// For a debugger: nothing is forked or shrunk, and a crash is a crash.
  bool in_process = false;
};

}  // namespace lockstep
