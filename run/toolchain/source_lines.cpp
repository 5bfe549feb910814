#include "run/toolchain/source_lines.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "run/process/runner.hpp"

namespace lockstep {
namespace {

SourceLine line_of(const fs::path& file, int number) {
  std::string text;
  if (std::error_code gone; fs::is_regular_file(file, gone)) text = read_file(file);
  const auto lines = split_lines(text);
  const bool exists = number >= 1 && number <= std::ssize(lines);
  return {file.string(), number, exists ? printable(trimmed(lines[number - 1])) : ""};
}

/// Whether the user wrote it: it is not the system's, nor a header of the library's from the cache
/// or of the machine's engine.
bool is_own_file(const fs::path& file) {
  const std::string name = file.string();
  std::error_code gone;
  return !name.starts_with("/usr/") && name.find("lockstep/machine") == std::string::npos &&
         name.find(fmt::format("/{}/lockstep/", library_folder)) == std::string::npos &&
         fs::is_regular_file(file, gone);
}

/// The name to show for a file of the program's, or nothing if it is not the user's own.
std::optional<fs::path> own_name(const Source& source, const fs::path& file) {
  // A cached build may have come from a copy in another folder, unless it has parts.
  if (source.parts.empty() && file.filename() == source.path.filename()) return source.path;
  return is_own_file(file) ? std::optional(fs::proximate(file)) : std::nullopt;
}

/// `place` is a line of addr2line's output: "FILE:NUMBER", perhaps with more after a space.
std::optional<SourceLine> if_own(const Source& source, std::string_view place) {
  const std::size_t colon = place.rfind(':');
  const fs::path file = fs::path(place.substr(0, colon)).lexically_normal();
  const std::string_view digits = place.substr(colon + 1);
  const int number = parse_integer(digits.substr(0, digits.find(' '))).value_or(0);
  if (number <= 0) return std::nullopt;
  const auto name = own_name(source, file);
  return name ? std::optional(line_of(*name, number)) : std::nullopt;
}

}  // namespace

std::optional<SourceLine> source_line(const Source& source, std::string_view place) {
  return if_own(source, place);
}

std::optional<SourceLine> own_line(const Source& source, const fs::path& binary,
                                   std::span<const std::uint64_t> addresses) {
  if (addresses.empty() || !find_executable("addr2line")) return std::nullopt;
  Words command = {"addr2line", "--inlines", "-e", binary};
  for (const std::uint64_t address : addresses) command.push_back(fmt::format("{:#x}", address));
  const Run run = run_tool(command);
  for (const std::string_view place : split_lines(run.output)) {
    if (auto line = if_own(source, place)) return line;
  }
  return std::nullopt;
}

std::vector<SourceLine> unreached_lines(Toolchain& toolchain, const Source& source,
                                        const Launch& like, std::span<const std::string> inputs,
                                        const Deadline& deadline) {
  constexpr Limits generous{Budget::coverage_time, 2048 * mebibyte, 1024 * mebibyte};
  const std::string gcov = require_executable("gcov", "to list the lines never reached");
  const ScratchFolder counts;
  Launch launch = toolchain.build(source, generous, Build::covered);
  launch.links = like.links;
  launch.partner = like.partner;
  launch.input_file = like.input_file;
  launch.output_file = like.output_file;
  launch.environment = {"GCOV_PREFIX=" + counts.path().string(), "GCOV_PREFIX_STRIP=1000"};
  const Runner runner(launch, generous);
  for (const std::string& input : inputs) runner.run({.input = input, .deadline = deadline});

  Words command = {gcov, "--stdout"};
  for (const fs::path& notes : files_under(fs::path(launch.command[0]).parent_path())) {
    if (notes.extension() != ".gcno") continue;
    command.push_back(counts.path() / notes.filename());
    fs::copy_file(notes, command.back());
  }
  const Run run = run_tool(command);
  if (!run.succeeded()) fail("gcov {}: {}", run.ending(), shortened(run.errors, 200));
  // Lines read "COUNT:NUMBER:TEXT". A template's follow again for each of its instances.
  std::vector<SourceLine> unreached;
  std::optional<fs::path> file;
  int latest = 0;
  for (const std::string_view line : split_lines(run.output)) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string_view::npos) continue;
    const auto number = parse_integer(trimmed(line.substr(first + 1, second - first - 1)));
    const std::string_view text = line.substr(second + 1);
    if (number == 0 && text.starts_with("Source:")) {
      file = own_name(source, fs::path(text.substr(7)).lexically_normal());
      latest = 0;
    }
    if (!file || !number || *number <= latest) continue;
    latest = static_cast<int>(*number);
    if (trimmed(line.substr(0, first)) == "#####") unreached.push_back(line_of(*file, latest));
  }
  return unreached;
}

}  // namespace lockstep
