#pragma once

#include "cli/settings.hpp"

namespace lockstep::cli {

namespace packages {
struct PackageKind;
}

/// A problem's files: built in, in a folder with a problem.toml, or in a judge's package.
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
  /// The files in a subfolder with this extension, sorted. A package's "samples" are wherever it
  /// keeps them.
  std::vector<fs::path> list(const std::string& subfolder, std::string_view extension) const;

  /// Adds what its problem.toml or its package says, and warns of what that has to leave out.
  void apply_to(Settings& settings);

 private:
  std::string name_;
  fs::path home_;
  std::map<std::string, std::string> embedded_;
  const packages::PackageKind* package_ = nullptr;
  /// The settings of a package name programs in it.
  std::shared_ptr<Cache> cache_;
  std::vector<fs::path> packaged_samples_;
};

}  // namespace lockstep::cli
