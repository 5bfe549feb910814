// A machine as a program: its flags, and the job that they name.
#pragma once

#include <cstdlib>

#include "lockstep/machine/engine.hpp"

namespace lockstep::internal::machine {

inline constexpr const char* usage =
    R"(Tests a data structure on random operations. Times are in seconds.
  --seed N            decides every case (default 1)
  --cases N           stop after this many (default 50000, unless a time is given)
  --search-time T     or after this long (default 10, unless --cases is given)
  --shrink-time T     at most (default 30)
  --time-limit T      for one operation (default 0.5)
  --memory-limit MIB  (default 1024)
  --max-operations N  in one case (default 20000)
  --shard I/N         take the I-th of N parts of the cases
  --input FILE        replay a saved case, or - for standard input; with --shrink, shrink it
  --bytes FILE        replay and shrink an input of libFuzzer's
  --in-process        do not fork, for a debugger
)";

/// A file, or standard input for "-".
inline std::string read_all(const std::string& path) {
  std::FILE* const file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) fail_system_call(path.c_str());
  std::string text;
  for (int byte = std::getc(file); byte != EOF; byte = std::getc(file))
    text += static_cast<char>(byte);
  const bool has_failed = std::ferror(file) != 0;
  if (file != stdin) std::fclose(file);
  if (has_failed) throw std::runtime_error("cannot read " + path);
  return text;
}

class CommandLine {
 public:
  /// Throws std::invalid_argument.
  explicit CommandLine(const std::vector<std::string_view>& words) {
    const auto has = [&](std::string_view flag) {
      return std::find(words.begin(), words.end(), flag) != words.end();
    };
    if (has("--search-time")) options_.cases = UINT64_MAX;
    if (has("--cases")) options_.search_time = INFINITY;
    should_shrink_ = has("--shrink");
    options_.in_process = has("--in-process");
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string flag(words[at]);
      if (flag == "--shrink" || flag == "--in-process") continue;
      const std::string value(++at < words.size() ? words[at] : "");
      if (!set(flag, value)) refuse(flag, value);
    }
  }

  /// `read` gives the content of a file.
  MachineResult run(const Subject& subject,
                    const std::function<std::string(const std::string&)>& read) const {
    Engine engine(subject, options_);
    if (!input_.empty()) return engine.replay(read(input_), should_shrink_);
    if (bytes_.empty() || subject.operations.empty()) return engine.search();
    const std::string bytes = read(bytes_);
    return engine.replay_bytes({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  }

 private:
  [[noreturn]] static void refuse(const std::string& flag, const std::string& value) {
    throw std::invalid_argument("cannot understand `" + flag + " " + value + "`; see --help");
  }

  /// It may end in "s".
  static bool parse_seconds(const std::string& text, double& seconds) {
    char* end = nullptr;
    seconds = std::strtod(text.c_str(), &end);
    return end != text.c_str() && (*end == '\0' || std::string_view(end) == "s") && seconds >= 0;
  }

  bool set_shard(std::string_view text) {
    const auto parts = split(text, "/");
    if (parts.size() != 2 || !parse(parts[0], options_.shard_index)) return false;
    --options_.shard_index;
    return parse(parts[1], options_.shard_count) && options_.shard_index < options_.shard_count;
  }

  bool set(const std::string& flag, const std::string& value) {
    MachineOptions& to = options_;
    if (flag == "--seed") return parse(value, to.seed);
    if (flag == "--cases") return parse(value, to.cases);
    if (flag == "--search-time") return parse_seconds(value, to.search_time);
    if (flag == "--shrink-time") return parse_seconds(value, to.shrink_time);
    if (flag == "--time-limit") return parse_seconds(value, to.time_limit) && to.time_limit > 0;
    if (flag == "--memory-limit") return parse(value, to.memory_limit) && to.memory_limit > 0;
    if (flag == "--max-operations") return parse(value, to.max_operations) && to.max_operations > 0;
    if (flag == "--shard") return set_shard(value);
    if (flag == "--input") input_ = value;
    if (flag == "--bytes") bytes_ = value;
    return (flag == "--input" || flag == "--bytes") && !value.empty();
  }

  MachineOptions options_;
  std::string input_;
  std::string bytes_;
  bool should_shrink_ = false;
};

inline void print(const MachineResult& result, std::FILE* file) {
  std::ostringstream text;
  text << result;
  std::fputs(text.str().c_str(), file);
}

/// Returns the exit code.
inline int run_alone(const Subject& subject, const std::vector<std::string_view>& words) {
  if (!words.empty() && (words[0] == "--help" || words[0] == "-h")) {
    std::fputs(usage, stdout);
    return 0;
  }
  try {
    const MachineResult result = CommandLine(words).run(subject, read_all);
    print(result, stdout);
    return result.exit_code();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}

}  // namespace lockstep::internal::machine
