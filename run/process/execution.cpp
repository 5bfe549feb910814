#include "run/process/execution.hpp"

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

Execution::Execution(Server& server, const Job& job, std::optional<Streams> streams)
    : server_(server), job_(job), keeper_(job.time.value_or(server.limits_.time), job.longer_time) {
  server.input_.assign(streams ? "" : job.input);
  server.output_.assign({});
  if (server.trace_) std::memset(server.trace_.get(), 0, sizeof *server.trace_);
  if (!server.warden_) server.start();
  for (const auto& [name, content] : job.files) {
    const fs::path path = server.warden_->folder() / name;
    fs::create_directories(path.parent_path());
    // Truncating a file in place makes some file systems write it to disk at once.
    fs::remove(path);
    checked(std::ofstream(path) << content << std::flush ? 0 : -1, "cannot write a temporary file");
  }
  if (!job.result_file.empty()) fs::remove(server.warden_->folder() / job.result_file);
  runtime::Request request{};
  job.argument.copy(request.argument, sizeof request.argument - 1);
  if (streams) {
    streams->input.path().copy(request.streams[0], sizeof request.streams[0] - 1);
    streams->output.path().copy(request.streams[1], sizeof request.streams[1] - 1);
  }
  send(server.warden_->control(), &request, sizeof request, MSG_NOSIGNAL);
}

Execution::~Execution() {
  if (has_ended()) return;
  server_.warden_.reset();
  server_.errors_.drain();
  server_.errors_.take();
}

std::array<pollfd, 2> Execution::events() const {
  if (has_ended()) return {{{.fd = -1}, {.fd = -1}}};
  return {{{server_.warden_->control(), POLLIN, 0}, {server_.errors_.read_end(), POLLIN, 0}}};
}

void Execution::attend(std::span<const pollfd, 2> events) {
  if (events[1].revents != 0) server_.errors_.drain();
  if (events[0].revents == 0 || has_ended()) return;
  runtime::Reply reply{};
  has_lost_server_ = recv(events[0].fd, &reply, sizeof reply, MSG_WAITALL) != sizeof reply;
  Run run = has_lost_server_ ? Run{.end = End::signalled, .code = SIGKILL} : run_from(reply);
  run.errors = written_to(job_.message_file);
  run.result = written_to(job_.result_file);
  if (has_lost_server_ || reply.left_processes_behind != 0) {
    server_.warden_.reset();
    server_.errors_.drain();
  }
  end_as(std::move(run));
}

void Execution::look(bool is_excused) {
  if (job_.deadline.has_passed()) throw Cancelled();
  Usage usage = usage_below_children(server_.warden_->id());
  usage.is_running |= is_excused;
  keeper_.sample(usage);
  if (is_flooding() || usage.resident_bytes > server_.limits_.memory_bytes + memory_grace_bytes ||
      keeper_.is_over())
    stop_at(usage);
}

void Execution::stop() {
  if (!has_ended()) stop_at(usage_below_children(server_.warden_->id()));
}

void Execution::stop_at(const Usage& usage) {
  server_.warden_.reset();
  server_.errors_.drain();
  end_as({.end = End::signalled,
          .code = SIGKILL,
          .cpu = usage.cpu,
          .peak_bytes = usage.resident_bytes,
          .was_idle = keeper_.is_idle()});
}

void Execution::count_output(std::size_t bytes) {
  piped_bytes_ = bytes;
  if (bytes > server_.limits_.output_bytes) stop();
}

std::optional<bool> Execution::waits_for_input() const {
  return has_ended() ? false : lockstep::waits_for_input(server_.warden_->id());
}

void Execution::end_as(Run run) {
  const bool has_flooded = is_flooding();
  run.errors += server_.errors_.take();
  if (has_flooded) run.end = End::too_much_output;
  ending_ = std::move(run);
}

std::optional<Run> Execution::finish() {
  // Without a fork server, only a program that kills its parent loses it.
  if (has_lost_server_ && std::exchange(server_.program_serves_, false)) return std::nullopt;
  Run& run = *ending_;
  if (run.end != End::too_much_output) apply_limits(run);
  constexpr std::size_t sample_bytes = 4096;
  const std::size_t size = server_.output_.size();
  run.output = server_.output_.read(run.end == End::exited ? size : std::min(size, sample_bytes));
  if (job_.returns_input) run.returned_input = server_.input_.read(server_.input_.size());
  run.has_read = !server_.input_.is_at_start();
  run.was_served = server_.program_serves_;
  run.trace = server_.trace_.get();
  if (server_.program_serves_) server_.age_by(watch_.elapsed());
  return std::move(run);
}

bool Execution::is_flooding() const {
  const std::size_t limit = server_.limits_.output_bytes;
  return server_.output_.size() + piped_bytes_ > limit || server_.errors_.total_bytes() > 4 * limit;
}

void Execution::apply_limits(Run& run) {
  const bool hit_a_wall = run.end == End::signalled && run.code == SIGSEGV;
  const bool was_refused =
      !run.succeeded() &&
      (run.says("std::bad_alloc") || run.says("MemoryError") || run.says("memory allocation of "));
  if ((run.peak_bytes > server_.limits_.memory_bytes && !hit_a_wall) || was_refused) {
    run.end = End::out_of_memory;
  } else if (run.was_idle || !keeper_.allows(run.cpu)) {
    run.end = End::out_of_time;
  }
}

std::string Execution::written_to(const std::string& file) const {
  std::string text;
  if (!file.empty()) std::getline(std::ifstream(server_.warden_->folder() / file), text, '\0');
  return text;
}

}  // namespace lockstep
