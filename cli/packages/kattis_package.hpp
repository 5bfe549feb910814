#pragma once

#include "cli/packages/reading.hpp"
#include "cli/packages/yaml_file.hpp"

namespace lockstep::cli::packages {

/// A Kattis package of either version, while it is being read.
struct KattisPackage {
  Reading& reading;
  Yaml problem;
  bool is_legacy = true;
  /// It has this word in its `type`, or in a legacy `validation`.
  bool is(std::string_view kind) const;

  /// The files and folders in a folder, as sorted paths from the package's root.
  Paths entries(const fs::path& folder) const;
  /// With the value of each constant in place of its {{name}}.
  std::string with_constants(std::string text) const;

  /// A file or a folder. Throws Error if lockstep cannot run it.
  Named helper(const fs::path& path) const;
  /// The same, with the files of include/ beside it.
  Named submission(const fs::path& path, const std::string& entry_point) const;
};

/// Fills the tests and the subtasks. Returns the flags of the output validator.
Words read_kattis_tests(const KattisPackage& package);
/// Needs the subtasks.
void read_kattis_submissions(const KattisPackage& package);

}  // namespace lockstep::cli::packages
