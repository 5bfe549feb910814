#include "suite/killers.hpp"

#include <numeric>
#include <ranges>

#include "fuzz/stress/stress.hpp"
#include "fuzz/worst/evolve.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

bool rejects(const Candidate& candidate, std::size_t program) {
  return program < candidate.verdicts.size() &&
         candidate.verdicts[program].value_or(Verdict::ok) != Verdict::ok;
}

bool is_always_kept(const Candidate* test) { return test->kind == "uniform" || test->is_needed; }

std::vector<Candidate*> pointers_to(std::vector<Candidate>& tests) {
  std::vector<Candidate*> pointers(tests.size());
  std::iota(pointers.begin(), pointers.end(), tests.data());
  return pointers;
}

class Killers {
 public:
  Killers(const Context& context, const SuiteRequest& request)
      : context_(context), request_(request) {}

  /// Fills in the verdicts of these programs on these tests.
  void judge_all(const std::vector<std::pair<Candidate*, std::size_t>>& pairs) const {
    for (const auto& [candidate, program] : pairs)
      candidate->verdicts.resize(request_.wrong.size());
    for_each_index(pairs.size(), context_.workers, [&](std::size_t i) {
      const auto [candidate, program] = pairs[i];
      if (candidate->verdicts[program]) return;
      context_.progress.status(fmt::format("{}: trying a test with {}",
                                           request_.wrong[program].program.name(),
                                           context_.inputs().describe(candidate->test.extent)));
      TestCase test = candidate->load();
      const auto verdict = [&] {
        return context_.trial()
            .run(request_.wrong[program].program, test, {.fresh = true, .deadline = context_.stop})
            .verdict;
      };
      // One failure may be chance, and then the judge would not see it.
      const Verdict first = verdict();
      candidate->verdicts[program] =
          first == Verdict::ok || first == Verdict::time_limit ? first : verdict();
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
    const std::size_t step = context_.workers;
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
  std::optional<TestCase> search(const Subtask& subtask, const Program& program,
                                 bool is_last_chance) const {
    constexpr std::uint64_t first_cases = 600;
    constexpr std::uint64_t recipes_to_breed = 1000;
    const Context context{subtask.problem, context_.progress, context_.stop, context_.seed,
                          context_.workers};
    const Seconds time = request_.search_time;
    Outcome outcome =
        stress(context, program,
               is_last_chance
                   ? StressOptions{.bounds = {time, 5 * first_cases}, .skipped = {"full", "large"}}
                   : StressOptions{.bounds = {time, first_cases},
                                   .skipped = {"full", "large", "lopsided", "boundaries"}});
    if (outcome.findings.empty() && is_last_chance && context.inputs().follows_recipes()) {
      const Shortlist slow = evolve(
          context, program, {.time = time, .recipes = recipes_to_breed, .stop_when_sure = true});
      if (auto test = slow.promising > 0
                          ? context.inputs().draw(slow.recipes[0], context.seed, context.stop)
                          : std::nullopt)
        outcome = replay(context, program, listed_stage("worst", {std::move(*test)}), {});
    }
    if (outcome.findings.empty() && is_last_chance)
      outcome = stress(context, program, {.bounds = {time}});
    if (outcome.findings.empty()) return std::nullopt;
    outcome.findings[0].test.answer.reset();
    return std::move(outcome.findings[0].test);
  }

 private:
  const Context& context_;
  const SuiteRequest& request_;
};

/// A test of any group that rejects the program, and is legal in `subtask`.
std::optional<Candidate> borrow_killer(const Context& context, TestMaker& maker,
                                       const Groups& groups, const Subtask& subtask,
                                       std::size_t program, std::string kind) {
  for (const Candidate& candidate : groups | std::views::join) {
    if (!rejects(candidate, program)) continue;
    if (TestCase test = candidate.load(); !subtask.problem.inputs->vet(test, context.stop))
      return maker.adopt(std::move(kind), std::move(test));
  }
  return std::nullopt;
}

/// Moves tests that were dropped back to their groups, if they reach a bound that no other does.
void restore_bounds(const gen::Format& format, Groups& groups, const Groups& dropped) {
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const Candidate& test : dropped[index]) {
      if (alone_reaches_a_bound(format, groups, test)) groups[index].push_back(test);
    }
  }
}

/// Greedy set cover: it keeps the test that rejects the most, until none adds anything.
std::vector<Candidate> cover(std::vector<Candidate*> tests, std::size_t programs) {
  std::vector<Candidate> kept;
  std::vector<bool> is_rejected(programs);
  const auto gain = [&](const Candidate* test) {
    int count = is_always_kept(test) ? 1'000'000 : 0;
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
  return kept;
}

bool any_rejects(const std::vector<Candidate>& group, std::size_t program) {
  return std::ranges::any_of(group, [&](const Candidate& test) { return rejects(test, program); });
}

/// The uniform test of group `index`, and a killer for each program that can be rejected there.
std::vector<Candidate*> useful_tests(const Context& context, const SuiteRequest& request,
                                     TestMaker& maker, Groups& groups, std::size_t index) {
  const Killers killers(context, request);
  std::vector<Candidate>& group = groups[index];
  group.reserve(group.size() + request.wrong.size());
  std::vector<Candidate*> useful = pointers_to(group);
  std::erase_if(useful, std::not_fn(is_always_kept));
  for (std::size_t program = 0; program < request.wrong.size(); ++program) {
    const auto& [wrong, expected, may_be_slow] = request.wrong[program];
    // The useful tests will be run on every program anyway.
    Candidate* killer = killers.first_killer(useful, program);
    if (killer == nullptr) killer = killers.first_killer(pointers_to(group), program);
    if (killer == nullptr) {
      const std::string kind = "kills-" + file_label(wrong);
      auto fresh = borrow_killer(context, maker, groups, request.subtasks[index], program, kind);
      // A solution may be right for some subtasks, so it gets a long search only where it is said
      // to fail, or if it passes all.
      const bool is_last_chance =
          expected.passes
              ? std::ranges::count(*expected.passes, request.subtasks[index].name) == 0
              : index + 1 == groups.size() && std::ranges::none_of(groups, [&](const auto& other) {
                  return any_rejects(other, program);
                });
      if (auto found =
              fresh ? std::nullopt : killers.search(request.subtasks[index], wrong, is_last_chance))
        fresh = maker.adopt(kind, std::move(*found));
      if (fresh) killer = &group.emplace_back(std::move(*fresh));
    }
    if (killer != nullptr && std::ranges::count(useful, killer) == 0) useful.push_back(killer);
    wrong.rest();
  }
  return useful.empty() ? std::vector{&group.back()} : useful;
}

}  // namespace

void keep_killers(const Context& context, const SuiteRequest& request, TestMaker& maker,
                  Groups& groups, std::vector<Candidate>& samples) {
  const Killers killers(context, request);
  Groups dropped(groups.size());
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const std::vector<Candidate*> useful = useful_tests(context, request, maker, groups, index);
    killers.fill_table(useful);
    if (!request.keeps_all)
      dropped[index] = std::exchange(groups[index], cover(useful, request.wrong.size()));
  }
  restore_bounds(context.problem.format(), groups, dropped);
  for (std::vector<Candidate>& group : groups) killers.fill_table(pointers_to(group));
  // A killer that was found for a later subtask may be legal in an earlier one.
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (std::size_t program = 0; program < request.wrong.size(); ++program) {
      if (any_rejects(groups[index], program)) continue;
      if (auto killer = borrow_killer(context, maker, groups, request.subtasks[index], program,
                                      "kills-" + file_label(request.wrong[program].program)))
        killers.fill_table({&groups[index].emplace_back(std::move(*killer))});
    }
  }
  killers.fill_table(pointers_to(samples));
}

}  // namespace lockstep
