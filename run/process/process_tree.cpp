#include "run/process/process_tree.hpp"

#include <fmt/format.h>
#include <unistd.h>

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

}  // namespace

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", parent), gone), end;
       thread != end; thread.increment(gone)) {
    std::istringstream list(read_entry(thread->path() / "children"));
    children.insert(children.end(), std::istream_iterator<pid_t>(list), {});
  }
  return children;
}

Usage usage_below_children(pid_t root) {
  Usage usage;
  for (const pid_t child : children_of(root)) add_usage(child, false, usage);
  return usage;
}

}  // namespace lockstep
