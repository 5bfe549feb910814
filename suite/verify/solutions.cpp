// Does each solution do what it is expected to, and by what margin?
#include <mutex>

#include "run/process/workers.hpp"
#include "suite/verify/inquiry.hpp"

namespace lockstep {
namespace {

/// Takes a solution through the tests. As on a judge, a subtask ends once it is far too slow there.
class Sitting {
 public:
  Sitting(Inquiry& inquiry, const Solution& solution)
      : inquiry_(inquiry), context_(inquiry.context), solution_(solution), record_{&solution} {
    for (const Subtask& subtask : inquiry.request.subtasks) results_.push_back({subtask.name});
    results_.emplace_back();  // For the samples.
    first_failures_.resize(results_.size());
    is_closed_.resize(results_.size());
  }

  void run() {
    for_each_index(inquiry_.tests.size(), context_.workers, [&](std::size_t i) { sit(i); });
    solution_.program.rest();
    record_.has_passed = std::ranges::all_of(results_, &SubtaskResult::has_passed);
    inquiry_.records.push_back(record_);
    const auto unexpected = surprise(solution_.expected, results_);
    const auto is_only_slow = [](const SubtaskResult& result) {
      return std::ranges::all_of(result.verdicts, [](Verdict verdict) {
        return verdict == Verdict::ok || is_a_limit(verdict);
      });
    };
    if (solution_.may_be_slow && std::ranges::all_of(results_, is_only_slow)) return;
    inquiry_.add(Check::Section::sound, "solution " + solution_.program.name(),
                 unexpected ? Check::Status::failed : Check::Status::ok,
                 (unexpected ? *unexpected + "\n" : "") + summary());
  }

 private:
  struct Failure {
    std::size_t test = 0;
    std::string words;
  };

  void sit(std::size_t index) {
    Inquiry::Test& test = inquiry_.tests[index];
    const auto groups = test.subtasks.empty() ? std::vector{results_.size() - 1} : test.subtasks;
    std::unique_lock lock(mutex_);
    if (std::ranges::all_of(groups, [&](std::size_t group) { return is_closed_[group]; })) return;
    lock.unlock();
    context_.progress.status(fmt::format("{}: {}", solution_.program.name(), test.stored.kind));
    const Judgement judgement = judge(test.stored.load());
    const bool is_right = solution_.expected.is_right();
    lock.lock();
    test.is_confirmed |= is_right && !solution_.may_be_slow && judgement.is_checked;
    test.is_confirmed |= is_right && judgement.is_checked && !context_.trial().compares_outputs();
    record_.is_too_slow |= judgement.verdict == Verdict::time_limit;
    if (judgement.build == Build::plain)
      record_.slowest = std::max(record_.slowest, judgement.run.cpu);
    for (const std::size_t group : groups) {
      results_[group].verdicts.insert(judgement.verdict);
      if (judgement.run.end == Run::End::out_of_time) is_closed_[group] = true;
      std::optional<Failure>& first = first_failures_[group];
      if (!judgement.is_failure() || (first && first->test < index)) continue;
      first = {index, fmt::format("{} on {}{}", name_of(judgement.verdict), test.stored.kind,
                                  is_right ? ": " + judgement.detail : "")};
    }
  }

  Judgement judge(TestCase test) const {
    const Program& program = solution_.program;
    Trial& trial = context_.trial();
    const Seconds limit = trial.time_limit().of(program, test, context_.stop);
    // Past the limit, to see by how much.
    const Attempt attempt{.fresh = true,
                          .time = (solution_.may_be_slow ? 1 : Budget::right_margin) * limit,
                          .deadline = context_.stop};
    Judgement judgement = trial.run(program, test, attempt);
    if (judgement.run.cpu > limit) {
      judgement.verdict = Verdict::time_limit;
      judgement.detail =
          fmt::format("it took {:.2f} s of {:.3g} s", judgement.run.cpu.count(), limit.count());
    }
    // One that waits would wait for ever.
    if (judgement.run.was_idle) judgement.run.cpu = *attempt.time;
    // A judge has no sanitizers, so what only they see rejects nothing. It does spoil a right one.
    if (!solution_.expected.is_right() || solution_.may_be_slow) return judgement;
    return trial.also_sanitized(program, test, std::move(judgement), attempt);
  }

  std::string summary() const {
    Words lines;
    for (std::size_t group = 0; group < results_.size(); ++group) {
      const std::string& name = results_[group].subtask;
      const std::optional<Failure>& failure = first_failures_[group];
      if (failure || !name.empty())
        lines.push_back((name.empty() ? "" : name + ": ") + (failure ? failure->words
                                                             : results_[group].verdicts.empty()
                                                                 ? "no test"
                                                                 : "passes"));
    }
    return record_.has_passed ? "passes every test" : fmt::to_string(fmt::join(lines, "\n"));
  }

  Inquiry& inquiry_;
  const Context& context_;
  const Solution& solution_;
  std::mutex mutex_;
  Inquiry::Record record_;
  /// These three go by subtask.
  std::vector<SubtaskResult> results_;
  std::vector<std::optional<Failure>> first_failures_;
  std::vector<bool> is_closed_;
};

}  // namespace

void check_solutions(Inquiry& inquiry) {
  if (inquiry.tests.empty()) return;
  for (const Solution& solution : inquiry.request.solutions) Sitting(inquiry, solution).run();
}

void check_margins(Inquiry& inquiry) {
  using Status = Check::Status;
  constexpr auto section = Check::Section::margins;
  const Inquiry::Record* right = nullptr;
  const Inquiry::Record* slow = nullptr;
  for (const Inquiry::Record& record : inquiry.records) {
    const Expectation& expected = record.solution->expected;
    const bool counts = !record.solution->may_be_slow || (record.has_passed && right == nullptr);
    if (expected.is_right() && counts && (right == nullptr || record.slowest > right->slowest))
      right = &record;
    const bool is_meant_to_be_slow = expected.required == std::set{Verdict::time_limit} ||
                                     (!expected.required.empty() && record.is_too_slow);
    if (is_meant_to_be_slow && (slow == nullptr || record.slowest < slow->slowest)) slow = &record;
  }
  if (right == nullptr)
    return inquiry.add(section, "time limit", Status::unchecked, "no right solution was timed");
  const auto add_margin = [&](std::string name, const Inquiry::Record& record, auto is_safe) {
    const Program& program = record.solution->program;
    const Seconds limit = inquiry.context.trial().time_limit().of(
        program, inquiry.tests.back().stored.test, inquiry.context.stop);
    const double share = record.slowest / limit;
    inquiry.add(section, std::move(name), is_safe(share) ? Status::ok : Status::note,
                fmt::format("{} takes {}{:.2f} s, {:.0f}% of {:.3g} s", program.name(),
                            share >= Budget::right_margin ? "over " : "", record.slowest.count(),
                            100 * share, limit.count()));
  };
  add_margin("slowest right", *right,
             [](double share) { return share * Budget::right_margin <= 1; });
  if (slow != nullptr)
    add_margin("quickest too slow", *slow,
               [](double share) { return share >= Budget::too_slow_margin; });
  const Seconds suggested = inquiry.result.suggested_limit.emplace(limit_for(right->slowest));
  const bool separates = slow == nullptr || slow->slowest >= Budget::too_slow_margin * suggested;
  inquiry.add(
      section, "suggested limit", separates ? Status::ok : Status::note,
      fmt::format("{:.3g} s on this machine{}", suggested.count(),
                  separates ? "" : "; it does not safely stop " + slow->solution->program.name()));
}

}  // namespace lockstep
