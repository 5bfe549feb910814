#include "run/toolchain/attempts.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "run/process/runner.hpp"

namespace lockstep {
namespace {

/// As gcc, clang and rustc write them.
auto count_errors(const Run& run) {
  return std::ranges::count_if(split_lines(run.errors), [](std::string_view line) {
    return line.starts_with("error") || line.find(" error: ") != std::string_view::npos;
  });
}

}  // namespace

std::optional<Run> try_in_turn(const std::vector<Words>& commands, const fs::path& file,
                               const std::stop_token& stop) {
  std::optional<Run> nearest;
  for (const Words& command : commands) {
    Run run = run_tool(command, stop);
    if (run.succeeded()) return std::nullopt;
    // A compiler that does not know a version says so without a word about the file.
    if (!nearest || (run.says(file.filename().string() + ":") && count_errors(run) > 0 &&
                     count_errors(run) < count_errors(*nearest)))
      nearest = std::move(run);
  }
  return nearest;
}

void fail_to_compile(const Source& source, const Run& run) {
  constexpr std::size_t max_lines = 40;
  const std::string words = printable(run.errors + run.output);
  auto lines = split_lines(words);
  if (lines.size() > max_lines) {
    lines.resize(max_lines);
    lines.emplace_back("...");
  }
  if (lines.empty()) fail("{} does not compile: the compiler {}", source.name, run.ending());
  fail("{} does not compile:\n{}", source.name, fmt::join(lines, "\n"));
}

}  // namespace lockstep
