#include "run/process/subject.hpp"

#include <atomic>
#include <mutex>

#include "run/process/runner.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

Seconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

struct Subject::Shared {
  Function function;
  Launch launch;
  Limits limits;
  std::atomic<bool> has_fast_path = false;
  std::mutex mutex;
  /// By worker, and by whether the runner uses the fork server.
  std::map<std::pair<int, bool>, Runner> runners;

  Runner& runner(bool use_server) {
    const std::scoped_lock lock(mutex);
    return runners.try_emplace({worker_number(), use_server}, launch, limits, use_server)
        .first->second;
  }
};

Subject::Subject(Launch launch, Limits limits) : shared_(std::make_shared<Shared>()) {
  shared_->has_fast_path = !launch.server_command.empty();
  shared_->launch = std::move(launch);
  shared_->limits = limits;
}

Subject::Subject(Function function) : shared_(std::make_shared<Shared>()) {
  shared_->function = std::move(function);
}

Run Subject::run(const Job& job) const {
  if (!shared_->function) return shared_->runner(has_fast_path() && !job.fresh).run(job);
  const Seconds start = thread_cpu_time();
  Run run{.output = shared_->function(job.input)};
  run.cpu = thread_cpu_time() - start;
  return run;
}

const Launch& Subject::launch() const { return shared_->launch; }
const Limits& Subject::limits() const { return shared_->limits; }
bool Subject::has_fast_path() const { return shared_->has_fast_path; }
void Subject::give_up_fast_path() const { shared_->has_fast_path = false; }
void Subject::rest() const { shared_->runners.clear(); }

Run run_tool(std::vector<std::string> command, std::string_view input) {
  constexpr Limits generous{Seconds(300), 8192 * mebibyte, 64 * mebibyte, 2048 * mebibyte};
  return Runner({.command = std::move(command), .environment = {"LC_ALL=C.UTF-8"}, .folder = "."},
                generous, false)
      .run({.input = input});
}

}  // namespace lockstep
