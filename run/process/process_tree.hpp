// What /proc says of a process's descendants.
#pragma once

#include <sys/types.h>

#include <vector>

#include "run/process/run.hpp"

namespace lockstep {

std::vector<pid_t> children_of(pid_t parent);

struct Usage {
  Seconds cpu{};
  /// Of the largest process: a sum would count shared pages many times.
  std::size_t resident_bytes = 0;
  bool is_running = false;
};

/// What the descendants of `root` use. Its children count only for `is_running`.
Usage usage_below_children(pid_t root);

/// Whether only input can wake the descendants of `root`: one is blocked in reading standard input,
/// and none runs or has set an alarm clock. Nothing if the kernel will not tell.
std::optional<bool> waits_for_input(pid_t root);

}  // namespace lockstep
