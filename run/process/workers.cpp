#include "run/process/workers.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace lockstep {
namespace {

thread_local int this_worker = 0;

/// Starts with the core that the kernel gave us, so that two runs of the tool tend to differ.
const std::vector<int>& cores() {
  static const std::vector<int> list = [] {
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<int> found;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) found.push_back(core);
    }
    std::ranges::rotate(found, std::ranges::find(found, sched_getcpu()));
    return found.empty() ? std::vector{0} : found;
  }();
  return list;
}

void restrict_to(const std::vector<int>& chosen) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : chosen) CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

void pin(int worker) { restrict_to({cores()[worker % cores().size()]}); }

}  // namespace

int core_count() { return static_cast<int>(cores().size()); }

void run_workers(int count, const std::function<void()>& work) {
  std::mutex mutex;
  std::exception_ptr first_error;
  const auto guarded = [&](int number) {
    this_worker = number;
    pin(number);
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!first_error) first_error = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int number = 1; number < count; ++number) others.emplace_back(guarded, number);
    guarded(0);
  }
  unpin_worker();
  if (first_error) std::rethrow_exception(first_error);
}

void unpin_worker() { restrict_to(cores()); }

int worker_number() { return this_worker; }

void become_forked_worker(int index) {
  this_worker = -1 - index;
  pin(index);
}

void for_each_index(std::size_t count, int workers, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  run_workers(workers, [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

}  // namespace lockstep
