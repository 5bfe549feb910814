#include "suite/harden.hpp"

#include <ranges>

#include "suite/large_answers.hpp"
#include "suite/mutants/census.hpp"

namespace lockstep {
namespace {

constexpr std::size_t most_added_tests = 20;

/// Whether another test of the group rejects each wrong solution that this one does.
bool has_stand_ins(const Candidate& test, const std::vector<Candidate>& group) {
  for (std::size_t program = 0; program < test.verdicts.size(); ++program) {
    const auto does_the_same = [&](const Candidate& other) {
      return &other != &test && other.verdicts[program] == test.verdicts[program];
    };
    if (test.verdicts[program] != Verdict::ok && std::ranges::none_of(group, does_the_same))
      return false;
  }
  return true;
}

}  // namespace

Hardening harden(const Context& context, const std::vector<Subtask>& subtasks,
                 mutants::Brood& brood, TestMaker& maker, Groups& groups) {
  const auto add = [&](std::string kind, TestCase test) {
    const std::vector<std::size_t> fits = subtasks_of(test, subtasks, context.stop);
    test.answer.reset();
    auto made = fits.empty() ? std::nullopt : maker.adopt(std::move(kind), std::move(test));
    if (!made) return false;
    std::vector<Candidate>& group = groups[fits.back()];
    const auto twin = std::ranges::find(group, made->input_hash, &Candidate::input_hash);
    (twin == group.end() ? group.emplace_back(std::move(*made)) : *twin).is_needed = true;
    return true;
  };
  if (context.inputs().follows_recipes()) {
    for (TestCase& test : cases_with_large_answers(context, brood.solution()))
      add("large-answer", std::move(test));
  }
  std::vector<Candidate*> tests;
  for (Candidate& test : groups | std::views::join) tests.push_back(&test);
  mutants::Census census = take_census(context, brood, tests, subtasks);
  for (const auto& [mutant, test] : census.rejected) test->is_needed = true;

  Hardening hardening{.solution = brood.solution().name(),
                      .mutants = brood.all().size(),
                      .rejected = census.rejected.size(),
                      .undecided = census.undecided};
  // The largest input first, as it is likeliest to serve for other mutants too.
  while (!census.exposed.empty() && hardening.added_tests < most_added_tests) {
    const auto largest = std::ranges::max_element(
        census.exposed, {}, [](const auto& entry) { return entry.second.extent.total; });
    auto entry = census.exposed.extract(largest);
    std::vector<TestCase> one = {std::move(entry.mapped())};
    one[0].answer.reset();
    if (!add(fmt::format("mutant-line{}", brood.diff(entry.key()).line), one[0])) continue;
    mutants::Selection others;
    for (const auto& [mutant, input] : census.exposed) others.push_back(mutant);
    for (const auto& [mutant, index] : brood.sift(others, one))
      hardening.rejected += census.exposed.erase(mutant);
    ++hardening.rejected;
    ++hardening.added_tests;
  }
  if (census.costliest) add("costliest", std::move(*census.costliest));
  return hardening;
}

void make_room(const gen::Format& format, Groups& groups, std::size_t most) {
  for (auto count = std::ranges::distance(groups | std::views::join); std::cmp_greater(count, most);
       --count) {
    // Of the kind that its group has most of.
    std::tuple<std::ptrdiff_t, std::size_t, std::size_t> best{};
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const std::vector<Candidate>& group = groups[index];
      for (std::size_t at = 0; at < group.size() && group.size() > 1; ++at) {
        const Candidate& test = group[at];
        if (!test.is_needed && test.kind != "uniform" && has_stand_ins(test, group) &&
            !alone_reaches_a_bound(format, groups, test)) {
          const auto alike = std::ranges::count(group, test.kind, &Candidate::kind);
          best = std::max(best, {is_drawn_at_random(test.kind) ? 1 + alike : 1, index, at});
        }
      }
    }
    const auto [worth_dropping, index, at] = best;
    if (worth_dropping == 0) return;
    groups[index].erase(groups[index].begin() + static_cast<std::ptrdiff_t>(at));
  }
}

}  // namespace lockstep
