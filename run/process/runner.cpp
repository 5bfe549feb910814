#include "run/process/runner.hpp"

#include <atomic>
#include <mutex>

#include "run/process/conversation.hpp"
#include "run/process/server.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

Seconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

struct Runner::Shared {
  Function function;
  Launch launch;
  Limits limits;
  std::atomic<bool> has_fork_server = false;
  std::mutex mutex;
  /// By worker, and by whether the program itself serves.
  std::map<std::pair<int, bool>, Server> servers;

  Server& server_for(const Job& job) {
    const bool program_serves = has_fork_server && !job.fresh;
    const std::scoped_lock lock(mutex);
    return servers.try_emplace({worker_number(), program_serves}, launch, limits, program_serves)
        .first->second;
  }
};

Runner::Runner(Launch launch, Limits limits) : shared_(std::make_shared<Shared>()) {
  shared_->has_fork_server = !launch.server_command.empty();
  shared_->launch = std::move(launch);
  shared_->limits = limits;
}

Runner::Runner(Function function) : shared_(std::make_shared<Shared>()) {
  shared_->function = std::move(function);
}

Run Runner::run(const Job& job) const {
  if (job.deadline.has_passed()) throw Cancelled();
  if (const auto& partner = launch().partner)
    return converse(shared_->server_for(job), job, partner->runner().shared_->server_for(job),
                    *partner);
  if (!shared_->function) return shared_->server_for(job).run(job);
  const Seconds start = thread_cpu_time();
  Run run{.output = shared_->function(job.input)};
  run.cpu = thread_cpu_time() - start;
  return run;
}

const Launch& Runner::launch() const { return shared_->launch; }
const Limits& Runner::limits() const { return shared_->limits; }
bool Runner::has_fork_server() const { return shared_->has_fork_server; }
void Runner::give_up_fork_server() const { shared_->has_fork_server = false; }
void Runner::rest() const { shared_->servers.clear(); }

Run run_tool(std::vector<std::string> command, const Deadline& deadline, std::string_view input) {
  constexpr Limits generous{Budget::tool_time, 8192 * mebibyte, 64 * mebibyte, 2048 * mebibyte};
  return Runner({.command = std::move(command), .environment = {"LC_ALL=C.UTF-8"}, .folder = "."},
                generous)
      .run({.input = input, .deadline = deadline});
}

}  // namespace lockstep
