#include "run/toolchain/command_line.hpp"

#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"

namespace lockstep {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool is_executable(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string shell_word(const std::string& word) {
  const auto is_safe = [](unsigned char c) { return std::isalnum(c) || is_one_of(c, "+,-./:=@_"); };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? R"('\'')" : std::string(1, c);
  return text + "'";
}

}  // namespace

std::optional<Words> split_words(std::string_view line) {
  Words words;
  char quote = 0;
  bool in_word = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (quote == 0 && is_one_of(c, " \t")) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote != '\'' && is_one_of(c, quote == 0 ? "|&;<>()$`*~\n" : "$`")) return std::nullopt;
    if (quote == 0 && c == '=' && words.size() == 1 && words[0][0] != '-') return std::nullopt;
    if (c == '\\' && at + 1 < line.size() &&
        (quote == 0 || (quote == '"' && is_one_of(line[at + 1], "\"\\$`")))) {
      words.back() += line[++at];
    } else if (c == quote) {
      quote = 0;
    } else if (quote == 0 && is_one_of(c, "'\"")) {
      quote = c;
    } else {
      words.back() += c;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

std::string shell_line(const Words& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::optional<fs::path> find_executable(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "/usr/bin:/bin" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const fs::path file = fs::path(folder) / name; is_executable(file))
      return fs::absolute(file);
  }
  return std::nullopt;
}

fs::path require_executable(const std::string& name, std::string_view purpose) {
  if (auto found = find_executable(name)) return *found;
  fail("`{}` is needed {}, but is not installed or not in PATH", name, purpose);
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

}  // namespace lockstep
