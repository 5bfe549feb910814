// One writer for each judge, and what they share.
#pragma once

#include <nlohmann/json.hpp>

#include "suite/package/package.hpp"

namespace lockstep {

/// What goes into a YAML or JSON file.
using Document = nlohmann::ordered_json;

/// The folder that a package is being built in.
class PackageFolder {
 public:
  struct Placed {
    const PackagedTest* test;
    std::string group;
    fs::path input;
    fs::path answer;
  };

  PackageFolder(fs::path root, std::string final_name)
      : root_(std::move(root)), final_name_(std::move(final_name)) {}

  const fs::path& root() const { return root_; }
  const std::string& final_name() const { return final_name_; }
  const std::vector<Placed>& tests() const { return tests_; }
  const Words& warnings() const { return warnings_; }

  void write(const fs::path& name, std::string_view text) const { write_file(root_ / name, text); }
  void write_script(const fs::path& name, std::string_view text) const;
  /// Every string is quoted, so that `yes` and `12` stay strings.
  void write_yaml(const fs::path& name, const Document& document) const;
  /// Moves the test's files to these names.
  const Placed& place_as(const PackagedTest& test, const std::string& group, const fs::path& input,
                         const fs::path& answer);
  /// Moves the test to `subfolder`, with this extension on its answer.
  const Placed& place(const PackagedTest& test, const std::string& group, const fs::path& subfolder,
                      std::string_view extension);
  void warn(std::string warning) { warnings_.push_back(std::move(warning)); }
  /// For a setting that the judge takes, but not from a package.
  void leave_to_the_judge(std::string_view setting, std::string_view value);

  /// The package's, or more if an answer that has been placed needs it.
  std::size_t output_limit(const Package& package) const;

 private:
  fs::path root_;
  std::string final_name_;
  std::vector<Placed> tests_;
  Words warnings_;
};

/// Throws Error if that would change the limit.
std::size_t whole_mebibytes(std::size_t bytes, std::string_view limit);
/// Throws Error if programs are to open files by name.
void require_standard_streams(const Package& package);
void mention_stack_limit(const Package& package, PackageFolder& folder);
void mention_output_limit(const Package& package, PackageFolder& folder);

/// A file of templates/.
std::string_view package_template(std::string_view name);

void write_plain(const Package& package, PackageFolder& folder);
void write_kattis(const Package& package, PackageFolder& folder);
void write_kattis_2025(const Package& package, PackageFolder& folder);
void write_domjudge(const Package& package, PackageFolder& folder);
void write_dmoj(const Package& package, PackageFolder& folder);
void write_cms(const Package& package, PackageFolder& folder);
void write_hydro(const Package& package, PackageFolder& folder);

}  // namespace lockstep
