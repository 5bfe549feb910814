#include "suite/suite.hpp"

#include <set>

#include "base/text.hpp"
#include "fuzz/stress/stress.hpp"
#include "run/process/workers.hpp"
#include "suite/harden.hpp"
#include "suite/killers.hpp"
#include "suite/variety.hpp"

namespace lockstep {
namespace {

constexpr std::size_t max_samples = 10;

void sort_by_size(std::vector<Candidate>& group) {
  std::ranges::stable_sort(group, {}, [](const Candidate& each) { return each.test.extent.total; });
}

/// `context` is for the subtask.
std::vector<Candidate> make_group(const Context& context, TestMaker& maker,
                                  const std::vector<TestPlan>& plans) {
  std::vector<std::optional<Candidate>> made(plans.size());
  for_each_index(made.size(), context.workers, [&](std::size_t i) {
    context.progress.status(fmt::format("making test {} of {}", i + 1, made.size()));
    made[i] = maker.make(context.inputs(), plans[i]);
  });
  std::vector<Candidate> group;
  std::set<std::uint64_t> seen;
  for (auto& candidate : made) {
    if (candidate && seen.insert(candidate->input_hash).second)
      group.push_back(std::move(*candidate));
  }
  if (group.empty())
    fail("no legal input of {} could be made and answered", context.problem.format().name);
  vary_answers(context, maker, group);
  sort_by_size(group);
  return group;
}

/// An empty answer may be right, but not on every large test.
void require_answers(const Context& context, std::vector<const Candidate*> tests) {
  constexpr std::ptrdiff_t too_many = 5;
  std::ranges::sort(tests, std::greater{},
                    [](const Candidate* test) { return test->test.extent.total; });
  const auto spoken = std::ranges::find_if(
      tests, [](const Candidate* test) { return !trimmed(read_file(test->answer)).empty(); });
  if (spoken == tests.end())
    fail("every answer is empty; if the reference writes to a file, add --output-file NAME");
  const double largest = (*spoken)->test.extent.total;
  if (std::ranges::count_if(tests, [&](const Candidate* test) {
        return test->test.extent.total > largest;
      }) >= too_many) {
    fail(
        "every answer is empty above {}; a brute force need not give up, as it is stopped when it "
        "takes too long",
        context.inputs().describe((*spoken)->test.extent));
  }
}

/// Judges them on every test, on both builds, before they are shipped as accepted.
void add_right_solutions(const Context& context, const std::vector<const Candidate*>& tests,
                         SuiteRequest& request, SuiteSummary& summary) {
  Seconds slowest{};
  for (const auto& [program, expected, may_be_slow] : request.right) {
    const Stage all =
        listed_stage("tests", tests.size(), [&](std::size_t i) { return tests[i]->load(); });
    const Outcome outcome =
        run_stages(context, program, {all}, {.time = forever, .cases = tests.size()}, {});
    if (outcome.findings.empty()) {
      request.package.submissions.push_back({program.source()});
      slowest = std::max(slowest, outcome.tally.slowest);
      continue;
    }
    const Finding& finding = outcome.findings[0];
    const std::string failure =
        fmt::format("{} gets {} on a test with {}: {}", program.name(), name_of(outcome.verdict()),
                    context.inputs().describe(finding.test.extent), finding.judgement.detail);
    if (!may_be_slow || !is_a_limit(outcome.verdict()))
      throw BrokenHelper("no suite was written, as the solution " + failure, finding.test.text);
    summary.warnings.push_back(failure + "; it is not shipped as accepted");
  }
  if (!request.package.time_limit)
    request.package.time_limit = std::max(Budget::usual_time_limit, limit_for(slowest));
}

std::string plain_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; }, '_');
  return name;
}

void add_wrong_solutions(const std::vector<Candidate>& samples, const Groups& groups,
                         SuiteRequest& request, SuiteSummary& summary) {
  for (std::size_t program = 0; program < request.wrong.size(); ++program) {
    const auto verdicts_on = [&](const std::vector<Candidate>& tests) {
      std::set<Verdict> verdicts;
      for (const Candidate& test : tests) verdicts.insert(*test.verdicts[program]);
      return verdicts;
    };
    const Program& wrong = request.wrong[program].program;
    summary.programs.push_back(wrong.name());
    const auto fails_on = [&](const SuiteSummary::Row& row) {
      return row.verdicts[program] != Verdict::ok;
    };
    if (std::ranges::none_of(summary.tests, fails_on)) {
      summary.survivors.push_back(wrong.name());
      continue;
    }
    Submission submission{.source = wrong.source(), .on_samples = verdicts_on(samples)};
    std::ranges::transform(groups, std::back_inserter(submission.in_groups), verdicts_on);
    std::vector<SubtaskResult> results = {{"", submission.on_samples}};
    for (std::size_t index = 0; index < groups.size(); ++index)
      results.push_back({request.subtasks[index].name, submission.in_groups[index]});
    if (const auto unexpected = surprise(request.wrong[program].expected, results))
      summary.warnings.push_back(fmt::format("{}: {}", wrong.name(), *unexpected));
    request.package.submissions.push_back(std::move(submission));
  }
}

std::vector<Candidate> adopt_samples(const Context& context, TestMaker& maker) {
  std::vector<Candidate> samples;
  for (TestCase sample : context.problem.samples) {
    // The sample's own answer has been checked, and serves where nobody can give another.
    if (sample.answer) sample.answer->may_be_outdated = true;
    auto candidate =
        samples.size() < max_samples ? maker.adopt("sample", std::move(sample)) : std::nullopt;
    if (candidate) samples.push_back(std::move(*candidate));
  }
  return samples;
}

/// The user's own tests, each in the subtask that it names, or else in the last that allows it.
Groups adopt_given(const Context& context, const SuiteRequest& request, TestMaker& maker) {
  Groups groups(request.subtasks.size());
  for (const StoredTest& stored : request.given) {
    TestCase test = stored.load();
    std::vector<std::size_t> fits = subtasks_of(test, request.subtasks, context.stop);
    std::erase_if(fits, [&](std::size_t index) {
      return !stored.subtask.empty() && request.subtasks[index].name != stored.subtask;
    });
    if (fits.empty()) {
      fail("the test {} is not legal in {}", stored.name,
           stored.subtask.empty() ? "any subtask" : "the subtask " + stored.subtask);
    }
    constexpr std::size_t longest_kind = 30;
    const std::string kind =
        (fs::path(stored.name).extension() == ".in" ? fs::path(stored.name).stem().string()
                                                    : fs::path(stored.name).filename().string())
            .substr(0, longest_kind);
    test.origin = stored.name;
    auto candidate = maker.adopt(kind, std::move(test));
    if (!candidate)
      fail("the reference is too slow for the test {}; give a fast program as --trusted",
           stored.name);
    candidate->is_needed = true;
    groups[fits.back()].push_back(std::move(*candidate));
  }
  return groups;
}

Groups make_groups(const Context& context, const SuiteRequest& request, TestMaker& maker,
                   std::size_t room) {
  if (request.subtasks.size() > room) fail("there are more subtasks than a suite has tests");
  Groups groups = adopt_given(context, request, maker);
  Planner planner(context.seed, request.with_constructions);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Problem& problem = request.subtasks[index].problem;
    std::vector<Candidate> made = make_group(
        {problem, context.progress, context.stop, context.seed, context.workers}, maker,
        planner.plan_tests(problem.format(), problem.recipes, room / (groups.size() - index)));
    room -= made.size();
    std::ranges::move(made, std::back_inserter(groups[index]));
  }
  return groups;
}

void harden_if_possible(const Context& context, const SuiteRequest& request, TestMaker& maker,
                        Groups& groups, SuiteSummary& summary) {
  const auto& [solution, expected, may_be_slow] = *request.mutated;
  TestCase largest = groups.back().back().load();
  const Attempt attempt{.time = context.trial().time_limit().least() / Budget::right_margin,
                        .deadline = context.stop};
  // Every mutant of a brute force would be as slow.
  if (may_be_slow &&
      (maker.shortfalls() > 0 || context.trial().run(solution, largest, attempt).is_failure())) {
    summary.warnings.emplace_back("no mutants were tried; that takes a fast solution in C or C++");
    return;
  }
  try {
    mutants::Brood brood(context, solution, request.most_mutants);
    summary.hardening = harden(context, request.subtasks, brood, maker, groups);
  } catch (const mutants::Unbuildable& error) {
    summary.warnings.emplace_back(error.what());
  }
}

}  // namespace

SuiteSummary write_suite(const Context& context, SuiteRequest request) {
  TestMaker maker(context, request.folder.parent_path(), request.package.comparison.mode);
  std::vector<Candidate> samples = adopt_samples(context, maker);
  const std::size_t room = max_suite_tests - samples.size();
  Groups groups = make_groups(context, request, maker, room);
  SuiteSummary summary;
  if (request.mutated) harden_if_possible(context, request, maker, groups, summary);
  if (!request.wrong.empty()) keep_killers(context, request, maker, groups, samples);
  make_room(context.problem.format(), groups, room);
  std::ranges::for_each(groups, sort_by_size);

  std::vector<const Candidate*> all;
  const auto packaged = [&](const Candidate& candidate, const std::string& subtask) {
    all.push_back(&candidate);
    const TestCase& test = candidate.test;
    const std::string name = fmt::format(
        "{:02}-{}{}", all.size(), subtask.empty() ? "" : subtask + "-", plain_name(candidate.kind));
    auto& row =
        summary.tests.emplace_back(SuiteSummary::Row{name, context.inputs().describe(test.extent)});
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
    TestGroup& group = request.package.groups.at(index);
    for (const Candidate& test : groups[index]) group.tests.push_back(packaged(test, group.name));
  }
  if (context.trial().compares_outputs()) require_answers(context, all);
  summary.warnings = summary.warnings + unreached_bounds(context.problem.format(), all);
  add_right_solutions(context, all, request, summary);
  if (const auto doubt = context.trial().doubt()) fail("no suite was written, as {}", *doubt);
  add_wrong_solutions(samples, groups, request, summary);
  if (maker.shortfalls() > 0) {
    summary.warnings.push_back(fmt::format(
        "{} had to be made smaller, as larger ones were rejected or the reference was too slow; a "
        "fast --trusted program would answer them",
        counted(maker.shortfalls(), "test")));
  }
  if (context.stop.stop_requested()) throw Cancelled();
  summary.warnings =
      summary.warnings + write_package(request.package, request.layout, request.folder);
  return summary;
}

}  // namespace lockstep
