#include "run/process/run.hpp"

#include <fmt/format.h>

#include <cstring>

namespace lockstep {

std::string Run::ending() const {
  switch (end) {
    case End::exited: return fmt::format("exited with code {}", code);
    case End::signalled:
      if (sigabbrev_np(code) == nullptr) return fmt::format("was killed by signal {}", code);
      return fmt::format("was killed by SIG{} ({})", sigabbrev_np(code), sigdescr_np(code));
    case End::out_of_time:
      return was_idle ? "slept or waited past the time limit"
                      : fmt::format("ran out of time after {:.2f} s", cpu.count());
    case End::out_of_memory:
      return fmt::format("ran out of memory at {} MiB", peak_bytes / mebibyte);
    case End::too_much_output: break;
  }
  return "printed too much";
}

}  // namespace lockstep
