#include "run/toolchain/missing_program.hpp"

#include <sstream>

#include "run/process/runner.hpp"

namespace lockstep {
namespace {

/// Where the first simple command of `line` ends. Nothing if that takes the shell's whole grammar.
std::optional<std::size_t> end_of_command(std::string_view line) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (quote != '\'' && (c == '\\' || c == '`' || c == '(' || c == ')')) return std::nullopt;
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == '#' || c == '{') {
      return std::nullopt;
    } else if (c == '|' || c == ';' || c == '&' || c == '\n') {
      // In 2>&1 and >|file, it is part of a redirection.
      if (at == 0 || (line[at - 1] != '>' && line[at - 1] != '<')) return at;
    }
  }
  return line.size();
}

/// The program of a simple command, if it is spelled out.
std::optional<std::string> program_of(std::string_view command) {
  std::istringstream words{std::string(command)};
  for (std::string word; words >> word;) {
    if (word.starts_with("PATH=") || word.find_first_of("'\"$*?[~<>") != std::string::npos) break;
    if (word.find('=') == std::string::npos) return word;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> missing_program(std::string_view line, const fs::path& home) {
  // The line may provide for it.
  if (line.find("||") != std::string_view::npos) return std::nullopt;
  while (const auto end = end_of_command(line)) {
    auto program = program_of(line.substr(0, *end));
    // The shell alone knows its keywords and built-in commands.
    if (program && !run_tool({"/bin/sh", "-c", R"(cd "$0" && command -v -- "$1")",
                              fs::absolute(home / "."), *program})
                        .succeeded())
      return program;
    if (!line.substr(*end).starts_with('|')) break;
    line.remove_prefix(*end + 1);
  }
  return std::nullopt;
}

std::optional<std::string> missing_interpreter(std::string_view shebang) {
  if (!shebang.starts_with("#!")) return std::nullopt;
  const Words words = split_words(shebang.substr(2)).value_or(Words{});
  if (words.empty()) return std::nullopt;
  if (!find_executable(words[0])) return words[0];
  const bool is_looked_up = words[0].ends_with("/env") && words.size() == 2 && words[1][0] != '-';
  return is_looked_up && !find_executable(words[1]) ? std::optional(words[1]) : std::nullopt;
}

}  // namespace lockstep
