#include "judge/named_files.hpp"

#include "base/text.hpp"

namespace lockstep {

std::optional<std::string> file_flags(const Program& program) {
  const RunSettings& settings = program.settings();
  if (program.source().path.empty() || !settings.input_file.empty() ||
      !settings.output_file.empty())
    return std::nullopt;
  std::map<std::string, std::string> flags;
  const std::string text = read_file(program.source().path);
  if (text.find("ONLINE_JUDGE") != std::string::npos) return std::nullopt;
  for (std::string_view line : split_lines(text)) {
    line = line.substr(0, line.find("//"));
    if (trimmed(line).starts_with('#')) continue;
    for (auto at = line.find("open("); at != std::string_view::npos;
         at = line.find("open(", at + 1)) {
      const std::string_view call = trimmed(line.substr(at + 5, line.find(')', at) - at - 5));
      const std::size_t close = call.empty() ? 0 : call.find(call[0], 1);
      if ((!call.starts_with('"') && !call.starts_with('\'')) || close == std::string_view::npos)
        continue;
      const bool writes = call.find('w', close) != std::string_view::npos;
      flags[writes ? "--output-file" : "--input-file"] = printable(call.substr(1, close - 1));
    }
  }
  Words words;
  for (const auto& [flag, name] : flags) words = words + Words{flag, name};
  return words.empty() ? std::nullopt : std::optional(shell_line(words));
}

}  // namespace lockstep
