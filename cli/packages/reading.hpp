// Judges' packages, read as problems.
#pragma once

#include "cli/settings.hpp"
#include "run/toolchain/cache.hpp"
#include "suite/package/portable.hpp"

namespace lockstep::cli::packages {

/// A package while it is being read.
struct Reading {
  fs::path home;
  Settings& settings;
  /// Holds the programs that cannot be run from where they are. Nothing is written to the package.
  Cache& cache;
  /// What was left out, and why.
  Words notes;

  /// Throws Error for a path that the package names and that leads out of it.
  fs::path inside(const fs::path& path) const;
  /// A file of the package. Throws Error if its language is not known.
  Named program(const fs::path& source, const Words& arguments = {}) const;
  /// Puts `files` in a folder of the cache, and returns that.
  fs::path staged(const Files& files);

  void add_validator(Named validator);
  /// One that cannot be run here gets a note instead. The first right one is the reference.
  void add_solution(const fs::path& path, const std::function<Named()>& program,
                    Expectation expected);
};

/// Each throws Error for what lockstep cannot honour.
void read_kattis(Reading& reading);
void read_polygon(Reading& reading);

struct PackageKind {
  /// Such a package has this file.
  std::string_view file;
  void (*read)(Reading& reading);
};

inline constexpr auto package_kinds = std::to_array<PackageKind>({
    {"problem.yaml", read_kattis},
    {"domjudge-problem.ini", read_kattis},
    {"problem.xml", read_polygon},
});

}  // namespace lockstep::cli::packages
