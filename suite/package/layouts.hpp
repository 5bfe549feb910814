// One writer for each judge.
#pragma once

#include <map>

#include "suite/package/package.hpp"

namespace YAML {
class Node;
}

namespace lockstep {

/// The folder that a package is being built in.
class PackageFolder {
 public:
  struct Placed {
    const PackagedTest* test;
    std::string group;
    fs::path input;
    fs::path answer;
  };

  explicit PackageFolder(fs::path root) : root_(std::move(root)) {}

  const fs::path& root() const { return root_; }
  const std::vector<Placed>& tests() const { return tests_; }

  void write(const fs::path& name, std::string_view text) const { write_file(root_ / name, text); }
  void write_script(const fs::path& name, std::string_view text) const;
  void write_yaml(const fs::path& name, const YAML::Node& node) const;
  /// Moves the test to `subfolder`, with this extension on its answer.
  const Placed& place(const PackagedTest& test, const std::string& group, const fs::path& subfolder,
                      std::string_view extension);

 private:
  fs::path root_;
  std::vector<Placed> tests_;
};

void write_kattis(const Package& package, PackageFolder& folder);
void write_dmoj(const Package& package, PackageFolder& folder);

}  // namespace lockstep
