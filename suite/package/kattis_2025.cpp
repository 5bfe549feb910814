// Version 2025-09 of the package format, which is the one that BAPCtools accepts.
#include <cmath>

#include "suite/package/kattis.hpp"

namespace lockstep {
namespace {

void write_test_groups(const Package& package, const PackageFolder& folder, const Words& flags) {
  Document shared = Document::object();
  if (!flags.empty()) shared["output_validator_args"] = flags;
  if (!shared.empty() && !package.samples.empty())
    folder.write_yaml("data/sample/test_group.yaml", shared);
  Document secret = shared;
  for (const TestGroup& group : package.groups) {
    if (group.name.empty()) continue;
    Document own = shared;
    own["max_score"] = group.points;
    own["input_validator_args"] = Words{subtask_flag(group.name)};
    folder.write_yaml(fs::path("data/secret") / group.name / "test_group.yaml", own);
    secret["max_score"] = secret.value("max_score", 0) + group.points;
  }
  if (!secret.empty()) folder.write_yaml("data/secret/test_group.yaml", secret);
}

std::string kind_in_2025(const std::set<std::string>& failures) {
  if (failures.empty()) return "accepted";
  if (failures.size() > 1) return "rejected";
  if (failures.contains("RTE")) return "run_time_error";
  return failures.contains("TLE") ? "time_limit_exceeded" : "wrong_answer";
}

/// What its folder does not say.
Document rules_for(const Package& package, const Submission& submission) {
  Document rules = Document::object();
  const auto failures = kattis_failures(submission);
  if (failures.size() > 1) {
    rules["permitted"] = Words{"AC"} + Words(failures.begin(), failures.end());
  }
  if (failures.empty() || !package.has_subtasks()) return rules;
  for (std::size_t index = 0; index < submission.in_groups.size(); ++index) {
    const auto here = kattis_failures(submission.in_groups[index]);
    rules["secret/" + package.groups.at(index).name] =
        here.empty() ? Document{{"permitted", Words{"AC"}}} : Document{{"required", here}};
  }
  return rules;
}

void write_submissions(const Package& package, PackageFolder& folder) {
  Document all;
  for (const Submission& submission : package.submissions) {
    const auto shipped = write_submission(package, submission.source,
                                          kind_in_2025(kattis_failures(submission)), folder);
    if (!shipped) continue;
    Document rules = rules_for(package, submission);
    if (!shipped->entry_point.empty()) rules["entrypoint"] = shipped->entry_point;
    if (!rules.empty()) all[shipped->path.string()] = rules;
  }
  if (!all.empty()) folder.write_yaml("submissions/submissions.yaml", all);
}

}  // namespace

void write_kattis_2025(const Package& package, PackageFolder& folder) {
  Document problem = {{"problem_format_version", "2025-09"}};
  problem.update(write_kattis_basics(package, folder, "statement"));
  problem["type"] = package.has_subtasks() ? "scoring" : "pass-fail";
  if (package.interactor) problem["type"] = Words{problem["type"], "interactive"};
  const double seconds = package.time().count();
  problem["limits"]["time_limit"] = seconds;
  // The limit must be a multiple of this, which is 1 by default.
  if (seconds != std::floor(seconds)) problem["limits"]["time_resolution"] = seconds;
  folder.write_yaml("problem.yaml", problem);
  write_test_groups(package, folder,
                    write_output_validator(package, folder, "output_validator").flags);
  write_submissions(package, folder);
}

}  // namespace lockstep
