#include "run/toolchain/dependencies.hpp"

#include <set>
#include <sstream>

#include "base/text.hpp"

namespace lockstep {
namespace {

constexpr std::array search_flags = {"-I", "-L", "-B", "-isystem", "-iquote", "-idirafter"};
constexpr std::array search_variables = {"CPATH",        "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                         "LIBRARY_PATH", "COMPILER_PATH",  "GCC_EXEC_PREFIX"};

/// Adds the names of the headers and libraries in `folder`, down to `depth` folders below it.
void list_includable(const fs::path& folder, int depth, std::set<std::string>& names) {
  static const std::set<fs::path> extensions = {".h",   ".hh",  ".hpp", ".hxx", ".inc",
                                                ".tcc", ".gch", ".a",   ".so"};
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (extensions.contains(entry.path().extension())) names.insert(entry.path());
    if (depth > 0 && entry.is_directory(unreadable)) list_includable(entry, depth - 1, names);
  }
}

}  // namespace

Paths read_make_rule(const fs::path& file) {
  const std::string text = read_file(file) + '\n';
  Paths paths;
  std::string name;
  for (std::size_t at = std::min(text.find(": "), text.size()) + 1; at < text.size(); ++at) {
    const bool is_escape = text[at] == '\\' || text[at] == '$';
    if (is_escape) ++at;
    if (text[at] != '\n' && (is_escape || text[at] != ' ')) {
      name += text[at];
      continue;
    }
    if (!name.empty()) paths.emplace_back(std::exchange(name, {}));
    if (text[at] == '\n' && !is_escape) break;
  }
  return paths;
}

Paths read_link_rule(const fs::path& file) {
  const std::string text = read_file(file);
  Paths paths;
  // After the rule, each prerequisite has an empty rule of its own.
  for (const std::string_view line : split_lines(text)) {
    if (line.ends_with(':')) paths.emplace_back(line.substr(0, line.size() - 1));
  }
  return paths;
}

Paths search_folders(const Words& flags) {
  Paths folders;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    for (const std::string_view flag : search_flags) {
      if (flags[at] == flag && at + 1 < flags.size()) {
        folders.emplace_back(flags[at + 1]);
      } else if (flags[at].starts_with(flag)) {
        folders.emplace_back(flags[at].substr(flag.size()));
      }
    }
  }
  for (const char* const name : search_variables) {
    std::istringstream list(environment_variable(name));
    for (std::string folder; std::getline(list, folder, ':');)
      folders.emplace_back(folder.empty() ? "." : folder);
  }
  return folders;
}

Words surroundings(const fs::path& source, const Words& flags) {
  // Deep enough for <ext/pb_ds/assoc_container.hpp>.
  constexpr int include_depth = 2;
  Words words;
  std::set<std::string> includable;
  list_includable(source.parent_path(), 0, includable);
  for (const fs::path& folder : search_folders(flags)) {
    words.push_back(fs::absolute(folder / "."));
    list_includable(folder, include_depth, includable);
  }
  for (const std::string& flag : flags) {
    const fs::path file = flag.substr(flag.find_last_of("@=") + 1);
    if (std::error_code none; fs::is_regular_file(file, none))
      words.push_back(fingerprint(fs::absolute(file)));
  }
  return words + Words(includable.begin(), includable.end());
}

}  // namespace lockstep
