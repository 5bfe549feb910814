#include "run/process/server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using End = Run::End;

/// Lets a runaway recursion hit the end of a stack as large as the memory limit, and crash there.
constexpr std::size_t memory_grace_bytes = 16 * mebibyte;

Run run_from(const runtime::Reply& reply) {
  const auto status = static_cast<int>(reply.wait_status);
  return {.end = WIFSIGNALED(status) ? End::signalled : End::exited,
          .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
          .cpu = std::chrono::microseconds(reply.cpu_microseconds),
          .peak_bytes = static_cast<std::size_t>(reply.peak_kibibytes) << 10,
          .stack_bytes = static_cast<std::size_t>(reply.stack_bytes)};
}

}  // namespace

Server::Server(Launch launch, Limits limits, bool program_serves)
    : launch_(std::move(launch)), limits_(limits), program_serves_(program_serves) {
  if (launch_.is_traced) trace_ = map_shared<runtime::Trace>(trace_file_.emplace().descriptor());
}

Run Server::run(const Job& job) {
  const Stopwatch watch;
  std::optional<Run> run;
  try {
    run = try_run(job);
    if (!run && std::exchange(program_serves_, false)) run = try_run(job);
  } catch (...) {
    warden_.reset();
    errors_ = {};
    throw;
  }
  if (program_serves_) age_by(watch.elapsed());
  // Only a program that kills its parent is left.
  return run ? std::move(*run) : Run{.end = End::signalled, .code = SIGKILL};
}

void Server::age_by(Seconds time) {
  life_left_ = life_left_ ? *life_left_ - time : life_factor_ * time;
  if (*life_left_ > Seconds::zero()) return;
  warden_.reset();
  life_factor_ = std::min(4 * life_factor_, Budget::last_server_life);
}

void Server::start() {
  life_left_.reset();
  warden_.emplace(
      launch_, program_serves_, limits_,
      Warden::Descriptors{input_.descriptor(), output_.descriptor(), errors_.write_end(),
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

std::optional<Run> Server::try_run(const Job& job) {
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
  if (replied) run = run_from(reply);
  std::string message;
  if (!job.message_file.empty()) {
    std::getline(std::ifstream(warden_->folder() / job.message_file), message, '\0');
  }
  if (!replied || reply.left_processes_behind != 0) {
    warden_.reset();
    errors_.drain();
  }
  const bool has_flooded = is_flooding();
  message += errors_.take();
  if (!run) return run;
  run->errors = std::move(message);
  apply_limits(*run, keeper);
  if (has_flooded) run->end = End::too_much_output;
  constexpr std::size_t sample_bytes = 4096;
  const std::size_t size = output_.size();
  run->output = output_.read(run->end == End::exited ? size : std::min(size, sample_bytes));
  if (job.returns_input) run->returned_input = input_.read(input_.size());
  run->has_read = !input_.is_at_start();
  run->was_served = program_serves_;
  run->trace = trace_.get();
  return run;
}

std::optional<Run> Server::watch(const Job& job, TimeKeeper& keeper) {
  std::array<pollfd, 2> events{{{warden_->control(), POLLIN, 0}, {errors_.read_end(), POLLIN, 0}}};
  for (;;) {
    if (poll(events.data(), events.size(), Budget::tick / std::chrono::milliseconds(1)) > 0) {
      if (events[1].revents != 0) errors_.drain();
      if (events[0].revents != 0) return std::nullopt;
    }
    if (!keeper.is_due()) continue;
    if (job.deadline.has_passed()) throw Cancelled();
    const Usage usage = usage_below_children(warden_->id());
    keeper.sample(usage);
    if (is_flooding() || usage.resident_bytes > limits_.memory_bytes + memory_grace_bytes ||
        keeper.is_over()) {
      return Run{.end = End::signalled,
                 .code = SIGKILL,
                 .cpu = usage.cpu,
                 .peak_bytes = usage.resident_bytes,
                 .was_idle = keeper.is_idle()};
    }
  }
}

bool Server::is_flooding() const {
  return output_.size() > limits_.output_bytes || errors_.total_bytes() > 4 * limits_.output_bytes;
}

void Server::apply_limits(Run& run, TimeKeeper& keeper) const {
  const bool hit_a_wall = run.end == End::signalled && run.code == SIGSEGV;
  const bool was_refused =
      !run.succeeded() &&
      (run.says("std::bad_alloc") || run.says("MemoryError") || run.says("memory allocation of "));
  if ((run.peak_bytes > limits_.memory_bytes && !hit_a_wall) || was_refused) {
    run.end = End::out_of_memory;
  } else if (run.was_idle || !keeper.allows(run.cpu)) {
    run.end = End::out_of_time;
  }
}

}  // namespace lockstep
