#include "suite/suite.hpp"

#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/helpers.hpp"
#include "run/process/interrupt.hpp"
#include "run/process/workers.hpp"
#include "suite/killers.hpp"

namespace lockstep {
namespace {

constexpr std::size_t max_samples = 10;

std::vector<Candidate> make_group(const Investigation& investigation, Workbench& workbench,
                                  const Subtask& subtask,
                                  const std::vector<Blueprint>& blueprints) {
  const gen::Format& format = *subtask.format;
  const Problem& problem = investigation.judge.problem();
  std::vector<std::optional<Candidate>> made(blueprints.size());
  for_each_index(made.size(), investigation.workers, [&](std::size_t i) {
    investigation.progress.status(fmt::format("{}making test {} of {}",
                                              subtask.name.empty() ? "" : subtask.name + ": ",
                                              i + 1, made.size()));
    // A problem has a generator because its format alone does not give legal inputs.
    if (!problem.generator) {
      made[i] = workbench.make(format, blueprints[i]);
    } else if (auto test = run_generator(problem, blueprints[i].seed + 1)) {
      if (is_legal(format, test->text)) made[i] = workbench.adopt("generated", std::move(*test));
    }
  });
  std::vector<Candidate> group;
  std::set<std::uint64_t> seen;
  for (auto& candidate : made) {
    if (candidate && seen.insert(hash_of(read_file(candidate->input))).second)
      group.push_back(std::move(*candidate));
  }
  if (group.empty()) fail("no legal input of {} could be made and answered", format.name);
  std::ranges::stable_sort(group, {},
                           [](const Candidate& candidate) { return candidate.test.extent.total; });
  return group;
}

/// Kattis's name for the folder of a solution with these verdicts, by group. Empty if it passes.
std::string expectation_of(const std::vector<std::set<Verdict>>& verdicts) {
  std::set<Verdict> all;
  for (const auto& group : verdicts) all.insert(group.begin(), group.end());
  if (all == std::set{Verdict::ok}) return "";
  if (std::ranges::count(verdicts, std::set{Verdict::ok}) > 0) return "partially_accepted";
  if (all.contains(Verdict::runtime_error) || all.contains(Verdict::memory_limit))
    return "run_time_error";
  return all.contains(Verdict::time_limit) ? "time_limit_exceeded" : "wrong_answer";
}

std::string plain_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; }, '_');
  return name;
}

void add_wrong_solutions(const Groups& groups, SuiteRequest& request, SuiteSummary& summary) {
  for (std::size_t program = 0; program < request.wrong.size(); ++program) {
    std::vector<std::set<Verdict>> verdicts;
    for (const auto& group : groups) {
      verdicts.emplace_back();
      for (const Candidate& test : group) verdicts.back().insert(*test.verdicts[program]);
    }
    const Program& wrong = request.wrong[program];
    summary.programs.push_back(wrong.name());
    std::string expectation = expectation_of(verdicts);
    const auto fails_on = [&](const SuiteSummary::Row& row) {
      return row.verdicts[program] != Verdict::ok;
    };
    if (std::ranges::none_of(summary.tests, fails_on)) summary.survivors.push_back(wrong.name());
    auto file = source_file(wrong);
    if (!file || expectation.empty()) continue;
    const auto has_its_name = [&](const Submission& other) {
      return other.expectation == expectation && other.file.name == file->name;
    };
    if (std::ranges::any_of(request.package.submissions, has_its_name))
      file->name.insert(0, fmt::format("{}_", program + 1));
    request.package.submissions.push_back({std::move(expectation), std::move(*file)});
  }
}

}  // namespace

std::optional<SourceFile> source_file(const Program& program) {
  const fs::path& path = program.source().path;
  if (path.empty()) return std::nullopt;
  return SourceFile{file_label(program) + path.extension().string(), read_file(path)};
}

SuiteSummary write_suite(const Investigation& investigation, SuiteRequest request) {
  const Problem& problem = investigation.judge.problem();
  Workbench workbench(investigation.judge, request.folder.parent_path(), investigation.seed);
  std::vector<Candidate> samples;
  for (Test sample : problem.samples) {
    sample.answer.reset();
    auto candidate =
        samples.size() < max_samples ? workbench.adopt("sample", std::move(sample)) : std::nullopt;
    if (candidate) samples.push_back(std::move(*candidate));
  }
  if (request.subtasks.size() > max_suite_tests - samples.size())
    fail("there are more subtasks than a suite has tests");
  Designer designer(investigation.seed);
  Groups groups;
  std::size_t room = max_suite_tests - samples.size();
  for (const Subtask& subtask : request.subtasks) {
    const std::size_t count = room / (request.subtasks.size() - groups.size());
    groups.push_back(make_group(investigation, workbench, subtask,
                                designer.design(*subtask.format, subtask.adversaries, count)));
    room -= groups.back().size();
  }
  if (!request.wrong.empty()) keep_killers(investigation, request, workbench, groups, samples);

  SuiteSummary summary;
  std::vector<const Candidate*> all;
  const auto packaged = [&](const Candidate& candidate, const std::string& subtask) {
    all.push_back(&candidate);
    const Test& test = candidate.test;
    const std::string name = fmt::format(
        "{:02}-{}{}", all.size(), subtask.empty() ? "" : subtask + "-", plain_name(candidate.kind));
    auto& row = summary.tests.emplace_back(
        SuiteSummary::Row{name, describe(problem.format.get(), test.extent)});
    for (const auto& verdict : candidate.verdicts) row.verdicts.push_back(*verdict);
    const std::string origin = candidate.kind == "sample"
                                   ? "samples/" + fs::path(test.origin).filename().string()
                                   : test.origin;
    return PackagedTest{name,
                        test.recipe ? gen::to_toml(*test.recipe) : "",
                        test.seed,
                        origin,
                        candidate.input,
                        candidate.answer};
  };
  for (const Candidate& sample : samples) request.package.samples.push_back(packaged(sample, ""));
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Subtask& subtask = request.subtasks[index];
    request.package.groups.push_back({subtask.name, subtask.points, subtask.format});
    for (const Candidate& test : groups[index])
      request.package.groups.back().tests.push_back(packaged(test, subtask.name));
  }
  add_wrong_solutions(groups, request, summary);
  summary.warnings = unreached_bounds(*problem.format, all);
  if (!summary.warnings.empty() && !request.wrong.empty() && !request.keeps_all)
    summary.warnings.emplace_back(
        "--kill drops the tests that reject nothing; --keep-all keeps them");
  if (workbench.shortfalls() > 0) {
    summary.warnings.push_back(fmt::format(
        "{} had to be made smaller, as {}", counted(workbench.shortfalls(), "test"),
        problem.trusted ? "larger ones were rejected or unanswered"
                        : "the reference is slow; a fast --trusted program lifts that"));
  }
  if (interrupted()) fail("interrupted; no suite was written");
  write_package(request.package, request.layout, request.folder);
  return summary;
}

}  // namespace lockstep
