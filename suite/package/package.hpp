// A finished test suite, and the folders that judges want it in.
#pragma once

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "gen/format/format.hpp"

namespace lockstep {

struct PackagedTest {
  std::string name;
  /// The recipe as TOML, and its seed. Otherwise `origin` says where the input came from.
  std::string recipe;
  std::uint64_t seed = 0;
  std::string origin;
  /// Files on the same file system as the package, which are moved into it.
  fs::path input;
  fs::path answer;
};

struct TestGroup {
  /// Empty for the one group of a problem without subtasks.
  std::string name;
  int points = 0;
  std::shared_ptr<const gen::Format> format;
  std::vector<PackagedTest> tests;
};

struct SourceFile {
  std::string name;
  std::string text;
};

/// A checker or a validator.
struct HelperSource {
  /// The program first, and then the headers beside it.
  std::vector<SourceFile> files;
  bool follows_kattis = false;
};

struct Submission {
  /// Kattis's name for what is expected of it, such as "wrong_answer".
  std::string expectation;
  SourceFile file;
};

struct Package {
  std::string name;
  std::uint64_t seed = 0;
  std::shared_ptr<const gen::Format> format;
  std::vector<PackagedTest> samples;
  std::vector<TestGroup> groups;

  std::vector<Submission> submissions;
  std::optional<HelperSource> checker;
  std::optional<HelperSource> validator;
  /// In TeX.
  std::optional<std::string> statement;
  std::optional<double> tolerance;
  bool is_exact = false;
  std::size_t memory_mebibytes = 0;

  bool has_subtasks() const { return !groups.at(0).name.empty(); }
};

enum class Layout { plain, kattis, dmoj };

/// Throws Error if the layout cannot hold the package's checker or validator. Needs no tests.
void check_fits(const Package& package, Layout layout);

/// Throws Error unless `folder` is absent, empty, or a suite of ours with nothing changed or added.
void check_replaceable(const fs::path& folder);

/// Builds the package beside `folder`, and then puts it in that place in one step.
void write_package(const Package& package, Layout layout, const fs::path& folder);

}  // namespace lockstep
