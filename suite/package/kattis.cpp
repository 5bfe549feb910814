// The legacy version of the package format, which is the one that verifyproblem accepts.
#include "suite/package/kattis.hpp"

namespace lockstep {
namespace {

Document scoring(std::string_view on_reject, std::string_view grader_flags, int points) {
  return {{"on_reject", on_reject},
          {"grader_flags", grader_flags},
          {"range", fmt::format("0 {}", points)}};
}

void write_subtasks(const Package& package, const PackageFolder& folder) {
  int total = 0;
  for (const TestGroup& group : package.groups) {
    Document settings = scoring("break", "min", group.points);
    settings["accept_score"] = group.points;
    settings["input_validator_flags"] = subtask_flag(group.name);
    folder.write_yaml(fs::path("data/secret") / group.name / "testdata.yaml", settings);
    total += group.points;
  }
  folder.write_yaml("data/testdata.yaml", scoring("continue", "ignore_sample", total));
  folder.write_yaml("data/secret/testdata.yaml",
                    scoring("continue", "first_error accept_if_any_accepted", total));
  if (package.samples.empty()) return;
  Document samples = scoring("continue", "first_error", 0);
  samples["accept_score"] = 0;
  folder.write_yaml("data/sample/testdata.yaml", samples);
}

std::string legacy_kind(const Package& package, const Submission& submission) {
  const auto failures = kattis_failures(submission);
  const auto passed = std::ranges::count(submission.in_groups, std::set{Verdict::ok});
  // Where there are points, samples do not count.
  if (failures.empty() || (package.has_subtasks() && passed == std::ssize(package.groups)))
    return "accepted";
  if (package.has_subtasks() && passed > 0) return "partially_accepted";
  if (failures.contains("RTE")) return "run_time_error";
  return failures.contains("TLE") ? "time_limit_exceeded" : "wrong_answer";
}

}  // namespace

void write_kattis(const Package& package, PackageFolder& folder) {
  Document problem = write_kattis_basics(package, folder, "problem_statement");
  problem["type"] = package.has_subtasks() ? "scoring" : "pass-fail";
  const auto [is_custom, flags] =
      write_output_validator(package, folder, "output_validators/checker");
  problem["validation"] = package.interactor ? "custom interactive"
                          : is_custom        ? "custom"
                                             : "default";
  if (!flags.empty()) problem["validator_flags"] = fmt::to_string(fmt::join(flags, " "));
  folder.write_yaml("problem.yaml", problem);
  folder.write(".timelimit", fmt::format("{:g}\n", package.time().count()));
  if (package.has_subtasks()) write_subtasks(package, folder);
  for (const Submission& submission : package.submissions) {
    const std::string kind = legacy_kind(package, submission);
    if (kind == "accepted" && !kattis_failures(submission).empty()) {
      folder.warn(submission.source.name + " is not in the package: it fails only on a sample");
    } else {
      write_submission(package, submission.source, kind, folder);
    }
  }
}

}  // namespace lockstep
