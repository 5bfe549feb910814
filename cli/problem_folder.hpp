#pragma once

#include "cli/settings.hpp"

namespace lockstep::cli {

/// A problem's files, whether built in or on disk.
class ProblemFolder {
 public:
  /// `choice` is what -p says. Without one it is the current folder, if that has a problem.toml.
  static std::optional<ProblemFolder> find(const std::string& choice);

  const std::string& name() const { return name_; }
  bool is_built_in() const { return !embedded_.empty(); }
  /// Where its paths start. For a built-in problem, only a name for messages.
  const fs::path& home() const { return home_; }

  bool has(const fs::path& file) const;
  std::string read(const fs::path& file, std::size_t limit_bytes = max_input_bytes) const;
  /// The files in a subfolder with this extension, sorted.
  std::vector<fs::path> list(const std::string& subfolder, std::string_view extension) const;

  /// Adds what its problem.toml says.
  void apply_to(Settings& settings) const;

 private:
  std::string name_;
  fs::path home_;
  std::map<std::string, std::string> embedded_;
};

}  // namespace lockstep::cli
