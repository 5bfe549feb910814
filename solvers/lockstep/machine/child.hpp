// A forked process, and what can be seen of it from outside.
#pragma once

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <functional>
#include <optional>
#include <string>
#include <system_error>

namespace lockstep::internal::machine {

inline double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

inline double now() { return seconds_on(CLOCK_MONOTONIC); }

[[noreturn]] inline void fail_system_call(const char* name) {
  throw std::system_error(errno, std::generic_category(), name);
}

/// It is killed, at the latest, when this object goes.
class Child {
 public:
  explicit Child(const std::function<void()>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail_system_call("pipe");
    std::fflush(nullptr);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ == 0) live(work, ends, parent);
    close(ends[1]);
    output_pipe_ = ends[0];
    if (id_ > 0) return;
    close(output_pipe_);
    fail_system_call("fork");
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (!status_) {
      kill(id_, SIGKILL);
      reap(0);
    }
    close(output_pipe_);
  }

  /// Waits a moment for it to print or end. Returns its wait status if it has ended.
  std::optional<int> poll_status() {
    constexpr int moment_milliseconds = 5;
    if (is_pipe_open_ && read_output(moment_milliseconds)) return std::nullopt;
    // Its pipe closes a little before it can be reaped.
    if (!is_pipe_open_) usleep(50);
    reap(WNOHANG);
    if (status_ && is_pipe_open_) read_output(0);
    return status_;
  }

  /// The end of its standard output and error.
  const std::string& output() const { return output_; }

  double cpu_seconds() const {
    clockid_t clock{};
    return clock_getcpuclockid(id_, &clock) == 0 ? seconds_on(clock) : now();
  }

  /// 0 where the system does not tell.
  std::size_t resident_bytes() const {
    std::FILE* const file = std::fopen(("/proc/" + std::to_string(id_) + "/statm").c_str(), "r");
    if (file == nullptr) return 0;
    std::size_t pages = 0;
    if (std::fscanf(file, "%*u %zu", &pages) != 1) pages = 0;
    std::fclose(file);
    return pages * sysconf(_SC_PAGESIZE);
  }

 private:
  static constexpr std::size_t kept_bytes = 1 << 15;

  [[noreturn]] static void live(const std::function<void()>& work, std::array<int, 2> ends,
                                pid_t parent) noexcept {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) _exit(1);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
    work();
    std::fflush(stdout);
    _exit(0);
  }

  /// Whether there was any.
  bool read_output(int wait_milliseconds) {
    pollfd readable{output_pipe_, POLLIN, 0};
    if (poll(&readable, 1, wait_milliseconds) <= 0) return false;
    std::array<char, kept_bytes> buffer;
    const ssize_t count = read(output_pipe_, buffer.data(), buffer.size());
    if (count == 0) is_pipe_open_ = false;
    if (count <= 0) return false;
    output_.append(buffer.data(), count);
    if (output_.size() > 2 * kept_bytes) output_.erase(0, output_.size() - kept_bytes);
    return true;
  }

  void reap(int flags) {
    int status = 0;
    pid_t ended = 0;
    do {
      ended = waitpid(id_, &status, flags);
    } while (ended < 0 && errno == EINTR);
    if (ended != 0) status_ = status;
  }

  pid_t id_ = 0;
  int output_pipe_ = -1;
  bool is_pipe_open_ = true;
  std::string output_;
  std::optional<int> status_;
};

}  // namespace lockstep::internal::machine
