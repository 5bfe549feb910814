#pragma once

#include <functional>

namespace lockstep {

/// The cores that this process may use.
int core_count();

/// Runs `work` on `count` threads at once, this one included, and rethrows the first exception.
/// Each is pinned to a core, and so are the servers that it starts: a fork server on another core
/// than its client is up to half as fast.
void run_workers(int count, const std::function<void()>& work);

/// Lets this worker, and what it starts, use every core.
void unpin_worker();

/// This thread's number in `run_workers`, and 0 outside.
int worker_number();

/// For a fork of the tool: takes a number, and so servers, that no thread of its parent has.
void become_forked_worker(int index);

/// Calls `work` for each index below `count` on `workers` threads.
void for_each_index(std::size_t count, int workers, const std::function<void(std::size_t)>& work);

}  // namespace lockstep
