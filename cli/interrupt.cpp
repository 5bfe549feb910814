#include "cli/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <thread>

namespace lockstep::cli {
namespace {

std::atomic<std::time_t> interrupted_at = 0;
/// A handler may do little more than post this, so a thread makes the request.
sem_t signalled;

void on_signal(int signal) {
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  // One request may arrive twice: once for the process, once for its group.
  if (!interrupted_at.compare_exchange_strong(first, now) && now > first + 1) _exit(128 + signal);
  sem_post(&signalled);
}

}  // namespace

std::stop_token catch_interrupts() {
  std::stop_source source;
  sem_init(&signalled, 0, 0);
  std::thread([source]() mutable {
    while (sem_wait(&signalled) != 0) {
    }
    source.request_stop();
  }).detach();
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_signal);
  // Under nohup, a hang-up is meant to be ignored.
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  return source.get_token();
}

}  // namespace lockstep::cli
