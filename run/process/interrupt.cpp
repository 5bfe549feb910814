#include "run/process/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

namespace lockstep {
namespace {

std::atomic<std::time_t> interrupted_at = 0;

void on_signal(int signal) {
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  // One request may arrive twice: once for the process, once for its group.
  if (!interrupted_at.compare_exchange_strong(first, now) && now > first + 1) _exit(128 + signal);
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_signal);
  // Under nohup, a hang-up is meant to be ignored.
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool interrupted() { return interrupted_at != 0; }

}  // namespace lockstep
