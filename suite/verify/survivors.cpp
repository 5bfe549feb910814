// Programs that pass the suite, and can be shown to be wrong.
#include "base/text.hpp"
#include "fuzz/shrink/minimise.hpp"
#include "fuzz/stress/stress.hpp"
#include "run/process/workers.hpp"
#include "suite/mutants/census.hpp"
#include "suite/verify/inquiry.hpp"

namespace lockstep {
namespace {

/// Each costs a build, and a run on every test.
constexpr std::size_t most_surviving_mutants = 8;
/// A right solution is put through a short search.
constexpr std::uint64_t cases_for_a_right_solution = 600;

Survivor survivor_of(const Context& context, const Program& program, Finding finding) {
  const std::string sizes = context.inputs().describe(finding.test.extent);
  return {.program = program.name(),
          .verdict = finding.judgement.verdict,
          .test = std::move(finding.test),
          .sizes = sizes};
}

bool passes_the_suite(const Inquiry& inquiry, const Program& program) {
  std::atomic<bool> has_failed = false;
  for_each_index(inquiry.tests.size(), inquiry.context.workers, [&](std::size_t i) {
    if (has_failed) return;
    TestCase test = inquiry.tests[inquiry.tests.size() - 1 - i].stored.load();
    if (inquiry.context.trial().run(program, test, {.deadline = inquiry.context.stop}).is_failure())
      has_failed = true;
  });
  return !has_failed;
}

/// The mutant's failure as a judge would see it, on an input where the solution does not fail.
std::optional<Finding> real_failure(const Context& context, const Program& solution,
                                    const Program& mutant, TestCase test) {
  const auto fails = [&](const Program& program, TestCase& input) {
    return context.trial().run(program, input, {.fresh = true, .deadline = context.stop});
  };
  const std::optional<Answer> solutions_answer = std::exchange(test.answer, {});
  context.trial().answer(test, Budget::steady_patience, context.stop);
  if (!test.answer) test.answer = solutions_answer;
  Judgement judgement = fails(mutant, test);
  if (!judgement.is_failure() || fails(solution, test).is_failure()) return std::nullopt;
  const auto found = confirm(context.problem, mutant, {test, std::move(judgement)}, context.stop);
  if (!found || found->is_flaky()) return std::nullopt;
  Finding smaller = minimise(context, mutant, *found, Budget::survivor_shrink_time);
  context.trial().answer(smaller.test, Budget::steady_patience, context.stop);
  return smaller.is_flaky() || fails(solution, smaller.test).is_failure() ? *found : smaller;
}

/// Returns whether the mutant, built as a judge would build it, is a survivor.
bool try_mutant(Inquiry& inquiry, const mutants::Brood& brood, std::size_t index, TestCase test) {
  const Context& context = inquiry.context;
  const Program mutant = brood.as_submitted(index);
  context.progress.status("confirming a mutant of " + mutant.name());
  try {
    auto finding = mutant.runner(Build::plain) == nullptr
                       ? std::nullopt
                       : real_failure(context, brood.solution(), mutant, std::move(test));
    if (!finding || !passes_the_suite(inquiry, mutant)) return false;
    inquiry.result.survivors.push_back(survivor_of(context, brood.solution(), std::move(*finding)));
  } catch (const BrokenHelper&) {
    return false;  // A judge that fails on a mutant's output has shown nothing about the suite.
  }
  inquiry.result.survivors.back().diff = brood.diff(index);
  return true;
}

void check_mutants(Inquiry& inquiry) {
  const Context& context = inquiry.context;
  const auto add = [&](Check::Status status, std::string detail) {
    inquiry.add(Check::Section::strong, "mutants", status, std::move(detail));
  };
  const Program* const solution = mutable_solution(inquiry);
  if (solution == nullptr)
    return add(Check::Status::unchecked, "it takes a fast, right solution in C or C++");
  // Where tests were set aside, a mutant that they reject would seem to survive.
  if (inquiry.tests.size() < inquiry.request.tests.size())
    return add(Check::Status::unchecked, "mend the tests first");
  std::optional<mutants::Brood> brood;
  try {
    brood.emplace(context, *solution, inquiry.request.most_mutants);
  } catch (const mutants::Unbuildable& error) {
    return add(Check::Status::unchecked, error.what());
  }
  mutants::Census census =
      take_census(context, *brood, inquiry.stored_tests(), inquiry.request.subtasks);
  Hardening& count = inquiry.result.mutants.emplace(
      Hardening{solution->name(), brood->all().size(), census.rejected.size(), census.undecided});
  std::set<int> lines;
  std::size_t untried = 0;
  for (auto& [mutant, test] : census.exposed) {
    const int line = brood->diff(mutant).line;
    if (lines.size() == most_surviving_mutants || lines.contains(line)) {
      ++untried;
    } else if (try_mutant(inquiry, *brood, mutant, std::move(test))) {
      lines.insert(line);
    } else {
      ++count.undecided;
    }
  }
  const bool could_search = context.inputs().can_draw() || count.undecided == 0;
  add(!lines.empty()                      ? Check::Status::failed
      : could_search && count.mutants > 0 ? Check::Status::ok
                                          : Check::Status::note,
      fmt::format("{} from {}: {} rejected, {} surviving{}, {} undecided{}", count.mutants,
                  count.solution, count.rejected, lines.size(),
                  untried == 0 ? "" : fmt::format(" (and likely {} more)", untried),
                  count.undecided,
                  could_search ? "" : "\ngive --input-format or --gen to look for their faults"));
}

/// Looks for an input against a solution that has passed.
void hunt(Inquiry& inquiry, const Solution& solution) {
  const Context& context = inquiry.context;
  const Subtask& widest = inquiry.request.subtasks.back();
  StressOptions options{.bounds = {inquiry.request.search_time},
                        .aftermath = {.shrink_time = Budget::survivor_shrink_time}};
  if (solution.expected.required.empty()) {
    options.bounds.cases = cases_for_a_right_solution;
    options.skipped = {"full", "large", "lopsided", "boundaries"};
  }
  Outcome outcome =
      stress({widest.problem, context.progress, context.stop, context.seed, context.workers},
             solution.program, options);
  if (outcome.findings.empty()) return;
  if (solution.expected.required.empty() && solution.expected.permitted.contains(outcome.verdict()))
    return;
  const Survivor& survivor = inquiry.result.survivors.emplace_back(
      survivor_of(context, solution.program, std::move(outcome.findings[0])));
  const bool is_one_word_against_another =
      survivor.verdict == Verdict::wrong_answer && !inquiry.request.has_own_judge;
  inquiry.add(Check::Section::strong, "solution " + survivor.program, Check::Status::failed,
              is_one_word_against_another
                  ? "it passes every test, but on another input it or the reference is wrong"
                  : fmt::format("it passes every test, but gets {} on another input",
                                name_of(survivor.verdict)));
}

}  // namespace

void check_survivors(Inquiry& inquiry) {
  const bool is_whole = inquiry.tests.size() == inquiry.request.tests.size();
  for (const Inquiry::Record& record : inquiry.records) {
    if (is_whole && record.has_passed && !record.solution->may_be_slow &&
        inquiry.context.inputs().can_draw())
      hunt(inquiry, *record.solution);
  }
  if (inquiry.request.most_mutants > 0) check_mutants(inquiry);
}

}  // namespace lockstep
