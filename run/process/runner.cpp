#include "run/process/runner.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>

#include "run/process/interrupt.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using End = Run::End;

/// Lets a runaway recursion hit the end of a stack as large as the memory limit, and crash there.
constexpr std::size_t memory_grace_bytes = 16 * mebibyte;

Run run_from(const runtime::Reply& reply, TimeKeeper& keeper, std::size_t memory_bytes) {
  const auto status = static_cast<int>(reply.wait_status);
  Run run{.end = WIFSIGNALED(status) ? End::signalled : End::exited,
          .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
          .cpu = std::chrono::microseconds(reply.cpu_microseconds),
          .peak_bytes = static_cast<std::size_t>(reply.peak_kibibytes) << 10,
          .stack_bytes = static_cast<std::size_t>(reply.stack_bytes)};
  const bool hit_a_wall = run.end == End::signalled && run.code == SIGSEGV;
  if (run.peak_bytes > memory_bytes && !hit_a_wall) {
    run.end = End::out_of_memory;
  } else if (!keeper.allows(run.cpu)) {
    run.end = End::out_of_time;
  }
  return run;
}

}  // namespace

Runner::Runner(Launch launch, Limits limits, bool use_server)
    : launch_(std::move(launch)),
      limits_(limits),
      use_server_(use_server && !launch_.server_command.empty()) {
  if (launch_.is_traced) trace_ = map_shared<runtime::Trace>(trace_file_.emplace().descriptor());
}

Run Runner::run(const Job& job) {
  if (interrupted()) return {.end = End::cancelled};
  std::optional<Run> run = try_run(job);
  if (!run && std::exchange(use_server_, false)) run = try_run(job);
  // Only a program that kills its parent is left.
  return run ? std::move(*run) : Run{.end = End::signalled, .code = SIGKILL};
}

void Runner::start() {
  warden_.emplace(launch_, use_server_, limits_,
                  Warden::Streams{input_.descriptor(), output_.descriptor(), errors_.write_end(),
                                  trace_file_ ? trace_file_->descriptor() : -1});
  if (!launch_.input_file.empty()) {
    fs::create_symlink(input_.path(), warden_->folder() / launch_.input_file);
  }
  if (!launch_.output_file.empty()) {
    fs::create_symlink(output_.path(), warden_->folder() / launch_.output_file);
  }
  std::error_code name_is_taken;
  for (const fs::path& target : launch_.links)
    fs::create_symlink(target, warden_->folder() / target.filename(), name_is_taken);
}

std::optional<Run> Runner::try_run(const Job& job) {
  input_.assign(job.input);
  output_.assign({});
  if (trace_) std::memset(trace_.get(), 0, sizeof *trace_);
  if (!warden_) start();
  for (const auto& [name, content] : job.files) {
    const fs::path path = warden_->folder() / name;
    fs::create_directories(path.parent_path());
    // Truncating a file in place makes some file systems write it to disk at once.
    fs::remove(path);
    checked(std::ofstream(path) << content << std::flush ? 0 : -1, "cannot write a temporary file");
  }
  runtime::Request request{};
  job.argument.copy(request.argument, sizeof request.argument - 1);
  send(warden_->control(), &request, sizeof request, MSG_NOSIGNAL);

  TimeKeeper keeper(job.time.value_or(limits_.time), job.longer_time);
  std::optional<Run> run = watch(job, keeper);
  runtime::Reply reply{};
  const bool replied =
      !run && recv(warden_->control(), &reply, sizeof reply, MSG_WAITALL) == sizeof reply;
  if (replied) run = run_from(reply, keeper, limits_.memory_bytes);
  std::string message;
  if (!job.message_file.empty()) {
    std::getline(std::ifstream(warden_->folder() / job.message_file), message, '\0');
  }
  if (!replied || reply.left_processes_behind != 0) {
    warden_.reset();
    errors_.drain();
  }
  if (run) collect_output(job, *run);
  message += errors_.take();
  if (run) run->errors = std::move(message);
  return run;
}

std::optional<Run> Runner::watch(const Job& job, TimeKeeper& keeper) {
  std::array<pollfd, 2> events{{{warden_->control(), POLLIN, 0}, {errors_.read_end(), POLLIN, 0}}};
  for (;;) {
    if (poll(events.data(), events.size(), TimeKeeper::tick.count()) > 0) {
      if (events[1].revents != 0) errors_.drain();
      if (events[0].revents != 0) return std::nullopt;
    }
    if (!keeper.is_due()) continue;
    const Usage usage = usage_below_children(warden_->id());
    keeper.sample(usage);
    Run run{.cpu = usage.cpu, .peak_bytes = usage.resident_bytes, .was_idle = keeper.is_idle()};
    if (interrupted() || (job.is_cancelled && job.is_cancelled())) {
      run.end = End::cancelled;
    } else if (output_.size() > limits_.output_bytes ||
               errors_.total_bytes() > 4 * limits_.output_bytes) {
      run.end = End::too_much_output;
    } else if (usage.resident_bytes > limits_.memory_bytes + memory_grace_bytes) {
      run.end = End::out_of_memory;
    } else if (keeper.is_over()) {
      run.end = End::out_of_time;
    } else {
      continue;
    }
    return run;
  }
}

void Runner::collect_output(const Job& job, Run& run) {
  constexpr std::size_t sample_bytes = 4096;
  const std::size_t size = output_.size();
  // A program that flushes every line runs out of time before it reaches the output limit.
  const bool was_flooding = run.end == End::out_of_time && !run.was_idle &&
                            size + errors_.total_bytes() > mebibyte / 2 + 64 * job.input.size();
  if (size > limits_.output_bytes || was_flooding) run.end = End::too_much_output;
  run.output = output_.read(run.end == End::exited ? size : std::min(size, sample_bytes));
  run.trace = trace_.get();
  run.was_served = use_server_;
}

}  // namespace lockstep
