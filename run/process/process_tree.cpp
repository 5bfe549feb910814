#include "run/process/process_tree.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace lockstep {
namespace {

/// Empty if the process has gone.
std::string read_entry(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void add_usage(pid_t process, bool counts, Usage& usage) {
  const std::string line = read_entry(fmt::format("/proc/{}/stat", process));
  // The name, in parentheses, may hold anything. proc(5) numbers the next field 3.
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
  if (fields.size() < 22) return;
  const auto field = [&](int number) { return std::stoll(fields[number - 3]); };
  usage.is_running |= fields[0] == "R" || fields[0] == "D";
  if (counts) {
    const auto ticks = static_cast<double>(field(14) + field(15) + field(16) + field(17));
    usage.cpu += Seconds(ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
    usage.resident_bytes = std::max<std::size_t>(usage.resident_bytes, field(24) * getpagesize());
  }
  for (const pid_t child : children_of(process)) add_usage(child, true, usage);
}

std::vector<std::filesystem::path> threads_of(pid_t process) {
  std::vector<std::filesystem::path> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
       thread != end; thread.increment(gone))
    threads.push_back(thread->path());
  return threads;
}

/// For each thread below `process`: "running", or a system call's number and arguments.
void add_system_calls(pid_t process, std::vector<std::string>& calls) {
  for (const pid_t child : children_of(process)) {
    for (const auto& thread : threads_of(child)) calls.push_back(read_entry(thread / "syscall"));
    add_system_calls(child, calls);
  }
}

}  // namespace

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& thread : threads_of(parent)) {
    std::istringstream list(read_entry(thread / "children"));
    children.insert(children.end(), std::istream_iterator<pid_t>(list), {});
  }
  return children;
}

Usage usage_below_children(pid_t root) {
  Usage usage;
  for (const pid_t child : children_of(root)) add_usage(child, false, usage);
  return usage;
}

std::optional<bool> waits_for_input(pid_t root) {
  // Other threads and processes may wait for the reader, or for work, as a runtime's own do.
  constexpr std::array<long, 6> waits = {SYS_read,  SYS_readv,  SYS_futex,
                                         SYS_wait4, SYS_waitid, SYS_epoll_pwait};
  std::vector<std::string> calls;
  add_system_calls(root, calls);
  bool has_reader = false;
  for (const std::string& line : calls) {
    if (line.empty()) return std::nullopt;
    long call = 0;
    std::string descriptor;
    if (!(std::istringstream(line) >> call >> descriptor) || std::ranges::count(waits, call) == 0)
      return false;
    has_reader |= (call == SYS_read || call == SYS_readv) && descriptor == "0x0";
  }
  return has_reader;
}

}  // namespace lockstep
