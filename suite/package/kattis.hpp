// What the versions of the Kattis package format share.
#pragma once

#include "suite/package/layouts.hpp"

namespace lockstep {

/// Judges ignore this folder of a package. It has the formats, so that they can be read back.
inline const fs::path kattis_formats = "generators/lockstep";

/// The language of a program that is a folder with `build` and `run` scripts. Its source is an
/// extra file in that folder.
inline constexpr std::string_view scripted_language = "scripts";

/// The input validator for a format. One for a subtask accepts the tests of all others.
std::string kattis_validator(const gen::Format& format, const std::string& subtask = {});
/// The argument that tells validators a test's subtask.
std::string subtask_flag(const std::string& subtask);

/// Writes the tests, the input validators and the formats, and a statement in `statement_folder`.
/// Returns the part of problem.yaml that every version has.
Document write_kattis_basics(const Package& package, PackageFolder& folder,
                             const fs::path& statement_folder);

struct OutputValidator {
  bool is_custom = false;
  Words flags;
};

/// Writes one to `home`, unless the default one can do the comparison.
OutputValidator write_output_validator(const Package& package, const PackageFolder& folder,
                                       const fs::path& home);
void write_input_validators(const Package& package, const PackageFolder& folder);

/// Of "WA", "TLE" and "RTE".
std::set<std::string> kattis_failures(const std::set<Verdict>& verdicts);
/// On any test of the package.
std::set<std::string> kattis_failures(const Submission& submission);

struct ShippedSubmission {
  /// From submissions/.
  fs::path path;
  /// For a folder of Python files, the one to run.
  std::string entry_point;
};

/// Writes it to submissions/`kind`. One that a judge could not build gets a warning instead.
std::optional<ShippedSubmission> write_submission(const Package& package, const Source& source,
                                                  const fs::path& kind, PackageFolder& folder);

}  // namespace lockstep
