// A finished test suite, and the folders that judges want it in.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "gen/format/format.hpp"
#include "judge/helper.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

using Narrowings = std::map<std::string, std::string>;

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
  /// Those that the format has besides the package's.
  Narrowings narrowings;
  std::vector<PackagedTest> tests;
};

/// A solution, and the verdicts that it was seen to get. With none, it is right.
struct Submission {
  Source source;
  /// One set for each group.
  std::vector<std::set<Verdict>> in_groups;
  std::set<Verdict> on_samples;
};

struct Package {
  std::string name;
  std::uint64_t seed = 0;
  std::shared_ptr<const gen::Format> format;
  Narrowings narrowings;
  /// The tests are not what the format describes, but what an encoder made of that.
  bool is_encoded = false;
  std::vector<PackagedTest> samples;
  std::vector<TestGroup> groups;
  /// By extension: ".tex", ".md" or ".pdf".
  std::map<std::string, std::string> statements;

  Comparison comparison;
  Conventions conventions = Conventions::testlib;
  std::optional<Source> checker;
  std::optional<Source> interactor;
  /// Either gets these after its three paths.
  Words checker_flags;
  std::vector<Source> validators;
  std::vector<Submission> submissions;
  /// For the compiler, and the library's headers.
  LanguageOptions languages;

  std::optional<Seconds> time_limit;
  std::size_t memory_bytes = Limits{}.memory_bytes;
  std::size_t output_bytes = Limits{}.output_bytes;
  /// If it is not the memory limit.
  std::optional<std::size_t> stack_bytes;
  std::string input_file;
  std::string output_file;

  bool has_subtasks() const { return !groups.at(0).name.empty(); }
  Seconds time() const { return time_limit.value_or(Budget::usual_time_limit); }
};

class PackageFolder;

/// How one judge wants a package.
struct Layout {
  std::string_view name;
  /// Throws Error for what the judge cannot express.
  void (*write)(const Package& package, PackageFolder& folder);
  bool ships_solutions = false;
  bool hides_manifest = false;
};

/// The first is the default.
std::span<const Layout> layouts();

/// Throws Error if the layout cannot express the package, which needs its groups but no tests.
void check_fits(const Package& package, const Layout& layout);

/// Throws Error unless `folder` is absent, empty, or a suite of ours with nothing changed or added.
void check_replaceable(const fs::path& folder);

/// Builds the package beside `folder`, and then puts it in that place in one step. Returns
/// warnings.
Words write_package(const Package& package, const Layout& layout, const fs::path& folder);

}  // namespace lockstep
