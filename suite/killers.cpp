#include "suite/killers.hpp"

#include <numeric>

#include "fuzz/stress/stress.hpp"
#include "fuzz/worst/evolve.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

bool rejects(const Candidate& candidate, std::size_t program) {
  return program < candidate.verdicts.size() &&
         candidate.verdicts[program].value_or(Verdict::ok) != Verdict::ok;
}

std::vector<Candidate*> pointers_to(std::vector<Candidate>& tests) {
  std::vector<Candidate*> pointers(tests.size());
  std::iota(pointers.begin(), pointers.end(), tests.data());
  return pointers;
}

class Killers {
 public:
  Killers(const Investigation& investigation, const SuiteRequest& request)
      : investigation_(investigation), request_(request) {}

  /// Fills in the verdicts of these programs on these tests.
  void judge_all(const std::vector<std::pair<Candidate*, std::size_t>>& pairs) const {
    for (const auto& [candidate, program] : pairs)
      candidate->verdicts.resize(request_.wrong.size());
    for_each_index(pairs.size(), investigation_.workers, [&](std::size_t i) {
      const auto [candidate, program] = pairs[i];
      if (candidate->verdicts[program]) return;
      investigation_.progress.status(fmt::format(
          "{}: trying a test with {}", request_.wrong[program].name(),
          describe(investigation_.judge.problem().format.get(), candidate->test.extent)));
      Test test = candidate->load();
      const Judgement judgement =
          investigation_.judge.judge(request_.wrong[program], test, {.fresh = true});
      if (judgement.was_cancelled()) fail("interrupted; no suite was written");
      candidate->verdicts[program] = judgement.verdict;
    });
  }

  /// Fills in the verdict of every program on these tests.
  void fill_table(const std::vector<Candidate*>& tests) const {
    std::vector<std::pair<Candidate*, std::size_t>> pairs;
    for (std::size_t program = 0; program < request_.wrong.size(); ++program) {
      for (Candidate* test : tests) pairs.emplace_back(test, program);
    }
    judge_all(pairs);
  }

  /// The first of the tests that rejects the program. Null if none does.
  Candidate* first_killer(const std::vector<Candidate*>& tests, std::size_t program) const {
    const std::size_t step = investigation_.workers;
    for (std::size_t at = 0; at < tests.size(); ++at) {
      std::vector<std::pair<Candidate*, std::size_t>> batch;
      for (std::size_t i = at; at % step == 0 && i < std::min(at + step, tests.size()); ++i)
        batch.emplace_back(tests[i], program);
      judge_all(batch);
      if (rejects(*tests[at], program)) return tests[at];
    }
    return nullptr;
  }

  /// Searches that a seed decides come first, so that the suite seldom depends on the clock.
  std::optional<Test> hunt(const Subtask& subtask, const Program& program,
                           bool is_last_chance) const {
    constexpr std::uint64_t first_cases = 600;
    Problem problem = investigation_.judge.problem();
    problem.format = subtask.format;
    problem.samples.clear();
    Judge judge(problem);
    const Investigation quiet{
        judge,     investigation_.progress, nullptr, investigation_.seed, investigation_.workers,
        Seconds(0)};
    const Seconds time = request_.search_time;
    Outcome outcome = stress(quiet, program,
                             {.time = time,
                              .cases = is_last_chance ? 5 * first_cases : first_cases,
                              .skipped = {"full", "large", is_last_chance ? "" : "lopsided",
                                          is_last_chance ? "" : "boundaries"}});
    if (outcome.findings.empty() && is_last_chance && !problem.generator) {
      const Shortlist slow = evolve(
          judge, program, {quiet.seed, quiet.workers, time, 1000, true, true}, quiet.progress);
      std::vector<Test> tests;
      if (slow.promising > 0)
        tests.push_back(make_test(*problem.format, slow.recipes[0], slow.seed));
      if (!tests.empty()) outcome = replay(quiet, program, tests);
    }
    if (outcome.findings.empty() && is_last_chance)
      outcome = stress(quiet, program, {.time = time});
    if (outcome.findings.empty()) return std::nullopt;
    outcome.findings[0].test.answer.reset();
    return std::move(outcome.findings[0].test);
  }

 private:
  const Investigation& investigation_;
  const SuiteRequest& request_;
};

std::vector<const Candidate*> killers_among(std::span<const std::vector<Candidate>> groups,
                                            std::size_t program) {
  std::vector<const Candidate*> found;
  for (const std::vector<Candidate>& group : groups) {
    for (const Candidate& test : group) {
      if (rejects(test, program)) found.push_back(&test);
    }
  }
  return found;
}

/// What fails a subtask must also fail each wider one.
std::optional<Test> first_legal(const std::vector<const Candidate*>& candidates,
                                const gen::Format& format) {
  for (const Candidate* candidate : candidates) {
    if (Test test = candidate->load(); is_legal(format, test.text)) return test;
  }
  return std::nullopt;
}

/// For a program that passes all of group `index`: an earlier group's killer, or a new one.
std::optional<Candidate> new_killer(const Killers& killers, const SuiteRequest& request,
                                    Workbench& workbench, const Groups& groups, std::size_t index,
                                    std::size_t program) {
  const Subtask& subtask = request.subtasks[index];
  const Program& wrong = request.wrong[program];
  const std::vector<const Candidate*> known =
      killers_among(std::span(groups).first(index), program);
  auto found = first_legal(known, *subtask.format);
  // A solution may be right for some subtasks, so only one that passes all gets a long hunt.
  if (!found) found = killers.hunt(subtask, wrong, known.empty() && index + 1 == groups.size());
  if (!found) return std::nullopt;
  return workbench.adopt("kills-" + file_label(wrong), std::move(*found));
}

/// Greedy set cover: it keeps the test that rejects the most, until none adds anything.
std::vector<Candidate> cover(std::vector<Candidate*> tests, std::size_t programs) {
  std::vector<Candidate> kept;
  std::vector<bool> is_rejected(programs);
  const auto gain = [&](const Candidate* test) {
    int count = test->kind == "uniform" ? 1'000'000 : 0;
    for (std::size_t program = 0; program < programs; ++program)
      count += !is_rejected[program] && rejects(*test, program);
    return count;
  };
  while (!tests.empty()) {
    const auto best = std::ranges::max_element(tests, {}, gain);
    if (gain(*best) == 0 && !kept.empty()) break;
    for (std::size_t program = 0; program < programs; ++program)
      is_rejected[program] = is_rejected[program] || rejects(**best, program);
    kept.push_back(**best);
    tests.erase(best);
  }
  std::ranges::stable_sort(kept, {}, [](const Candidate& test) { return test.test.extent.total; });
  return kept;
}

}  // namespace

void keep_killers(const Investigation& investigation, const SuiteRequest& request,
                  Workbench& workbench, Groups& groups, std::vector<Candidate>& samples) {
  const Killers killers(investigation, request);
  const std::size_t programs = request.wrong.size();
  for (std::size_t index = 0; index < groups.size(); ++index) {
    std::vector<Candidate>& group = groups[index];
    group.reserve(group.size() + programs);
    std::vector<Candidate*> all = pointers_to(group);
    std::vector<Candidate*> useful;
    std::ranges::copy_if(all, std::back_inserter(useful),
                         [&](const Candidate* test) { return test->kind == "uniform"; });
    for (std::size_t program = 0; program < programs; ++program) {
      // The useful tests will be run on every program anyway.
      Candidate* killer = killers.first_killer(useful, program);
      if (killer == nullptr) killer = killers.first_killer(all, program);
      auto fresh = killer == nullptr
                       ? new_killer(killers, request, workbench, groups, index, program)
                       : std::nullopt;
      if (fresh) killer = all.emplace_back(&group.emplace_back(std::move(*fresh)));
      if (killer != nullptr && std::ranges::count(useful, killer) == 0) useful.push_back(killer);
      request.wrong[program].rest();
    }
    if (useful.empty()) useful = {all.back()};
    killers.fill_table(request.keeps_all ? all : useful);
    if (!request.keeps_all) group = cover(useful, programs);
  }
  killers.fill_table(pointers_to(samples));
}

}  // namespace lockstep
