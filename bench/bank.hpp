// The bank of model-written wrong solutions, each stored as edits of a right one.
#pragma once

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/settings.hpp"

namespace lockstep::bench {

struct Bug {
  std::string name;
  /// As -p takes it.
  std::string problem;
  /// everyday, rare, limits, undefined or slow.
  std::string kind;
  std::string stack_limit;
  std::string source;
  /// The right solution that it is an edit of.
  fs::path base;
  /// The file of the bank that it is in, without the extension.
  std::string batch;

  /// Writes the source into `folder`, and returns its path.
  std::string write(const fs::path& folder) const {
    write_file(folder / (name + ".cpp"), source);
    return folder / (name + ".cpp");
  }
};

inline Bug parse_bug(const Setting& table) {
  const fs::path root = LOCKSTEP_SOURCE_DIR;
  Bug bug;
  for (const Setting& entry :
       table.entries({"name", "problem", "base", "kind", "why", "edits", "stack-limit"})) {
    if (entry.key() == "name") bug.name = entry.text();
    if (entry.key() == "problem")
      bug.problem =
          entry.text().starts_with("examples/") ? (root / entry.text()).string() : entry.text();
    if (entry.key() == "kind") bug.kind = entry.text();
    if (entry.key() == "stack-limit") bug.stack_limit = entry.text();
    if (entry.key() == "base") {
      bug.base = root / entry.text();
      bug.source = read_file(bug.base);
    }
    if (entry.key() != "edits") continue;
    for (const Setting& edit : entry.items()) {
      const std::vector<Setting> sides = edit.items();
      const std::string& old_text = sides.at(0).text();
      const std::size_t at = bug.source.find(old_text);
      if (at == std::string::npos || at != bug.source.rfind(old_text))
        edit.reject("this must occur once in the base");
      bug.source.replace(at, old_text.size(), sides.at(1).text());
    }
  }
  return bug;
}

inline std::vector<Bug> load_bank() {
  std::vector<Bug> bugs;
  for (const fs::path& path : files_under(LOCKSTEP_SOURCE_DIR "/bench/bank")) {
    if (path.extension() != ".toml") continue;
    const Setting file = Setting::parse(path, read_file(path));
    for (const Setting& table : file.entries({"bug"}).at(0).items())
      bugs.emplace_back(parse_bug(table)).batch = path.stem();
  }
  return bugs;
}

}  // namespace lockstep::bench
