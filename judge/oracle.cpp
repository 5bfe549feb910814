#include "judge/oracle.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/named_files.hpp"

namespace lockstep {
namespace {

/// After the first so many, the trusted program is cross-checked on one cheap case in a few.
constexpr int first_cross_checks = 100;
constexpr int cross_check_odds = 4;

/// Whether what is too slow on `slow` is likely to be so on `other`.
bool is_no_easier(const Extent& other, const Extent& slow) {
  // With sizes this small, it may be the values that cost the time.
  if (slow.total <= Budget::tiny_size && other.magnitude() < slow.magnitude() / 4) return false;
  return std::ranges::equal(other.sizes, slow.sizes, [](gen::Value size, gen::Value limit) {
    return size >= limit - limit / 3;
  });
}

/// Being slow or hungry is no fault in a brute force.
bool did_not_crash(const Run& run) {
  return has_answered(run) || (run.end != Run::End::exited && run.end != Run::End::signalled);
}

std::string hint_for_crash(const InputSpace& inputs, const Extent& extent) {
  const std::string size = inputs.describe(extent);
  if (inputs.format() && extent.total <= Budget::tiny_size / 2 && extent.magnitude() <= 1000) {
    return fmt::format("the input has only {}; does {} describe what the reference reads?", size,
                       inputs.format()->name);
  }
  return fmt::format("the input has {}; if that is more than the reference can hold, {}", size,
                     inputs.follows_recipes() ? "narrow the format with --set NAME=LOW..HIGH"
                                              : "make the generator's cases smaller");
}

}  // namespace

std::vector<Program> Judges::programs() const {
  std::vector<Program> all;
  for (const auto& helper : {reference, trusted, checker.helper}) {
    if (helper) all.push_back(helper->program);
  }
  return all;
}

void Oracle::answer(TestCase& test, Effort effort, Seconds patience, const Deadline& deadline) {
  if (test.answer && !test.answer->may_be_outdated) return;
  std::optional<Answer> answer = ask_reference(test, patience, deadline);
  const bool wants_both = effort == Effort::both || cross_checks_ < first_cross_checks ||
                          !test.is_cheap() || hash_of(test.text) % cross_check_odds == 0;
  auto second = !answer || wants_both ? ask_trusted(test, deadline) : std::nullopt;
  if (answer && second) {
    if (const auto objection = contrast(test, *answer, second->text, deadline)) {
      judges_.trusted->blame(
          fmt::format("disagrees with {}: {}", judges_.reference->title(), objection->words),
          test.text);
    }
    ++cross_checks_;
    answer->is_cross_checked = second->is_cross_checked = true;
  }
  if (second && (!answer || effort == Effort::both)) answer = std::move(second);
  if (!answer) return;
  test.answer = std::move(answer);
}

std::string Oracle::audit(TestCase& test, const Deadline& deadline) {
  if (test.answer->by != Answer::By::file) audit_author(test, deadline);
  std::string right = test.answer->text;
  if (test.answer->is_cross_checked) return right;
  // Those who have not spoken on this case yet.
  for (const auto& other :
       {test.answer->by == Answer::By::reference
            ? std::nullopt
            : ask_reference(test, Budget::steady_patience, deadline),
        test.answer->by == Answer::By::trusted ? std::nullopt : ask_trusted(test, deadline)}) {
    if (!other) continue;
    if (test.answer->by == Answer::By::file) right = other->text;
    const auto objection = contrast(test, *test.answer, other->text, deadline);
    if (!objection) continue;
    const auto& rival = other->by == Answer::By::trusted ? judges_.trusted : judges_.reference;
    const auto& author = other->by == Answer::By::trusted ? judges_.reference : judges_.trusted;
    rival->blame(fmt::format("disagrees with {}: {}",
                             test.answer->by == Answer::By::file ? test.answer->file.string()
                                                                 : author->title(),
                             objection->words),
                 test.text);
  }
  return right;
}

void Oracle::audit_author(TestCase& test, const Deadline& deadline) {
  const Helper& author =
      *(test.answer->by == Answer::By::reference ? judges_.reference : judges_.trusted);
  const Runner& runner = author.program.plain();
  const auto runs =
      author.rerun({.input = test.text, .deadline = deadline}, has_answered, test.text);
  if (const auto flags = file_flags(author.program);
      flags && (!runs[0].has_read || (runs[0].output.empty() && !has_spoken_))) {
    author.blame("seems to open files by name; if so, add " + *flags, test.text);
  }
  // A fresh process is the truth, but with only one run of it there is no telling it from chance.
  if (runner.has_fork_server() && contrast(test, *test.answer, runs[0].output, deadline) &&
      runner.run({.input = test.text, .fresh = true, .deadline = deadline}).output ==
          runs[0].output) {
    runner.give_up_fork_server();
    test.answer->text = runs[0].output;
  }
  for (const Run& run : runs) {
    if (const auto objection = contrast(test, *test.answer, run.output, deadline)) {
      author.blame(
          fmt::format(
              "gives different answers to one input: {}\n  hint:  look for an "
              "uninitialised variable, or a reliance on chance or on the order of evaluation",
              objection->words),
          test.text);
    }
  }
}

std::optional<Objection> Oracle::contrast(const TestCase& test, const Answer& answer,
                                          std::string_view other, const Deadline& deadline) const {
  if (other == answer.text) return std::nullopt;
  const Submitted pair{test.text, other, answer.text};
  return answer.by == Answer::By::file ? judges_.checker.objection(pair, deadline)
                                       : judges_.checker.disagreement(pair, deadline);
}

bool Oracle::is_affordable(const Extent& extent, Seconds patience) {
  if (judges_.reference_steps) {
    double steps = 1;
    for (const gen::Value size : extent.sizes) steps *= static_cast<double>(size);
    return steps <= *judges_.reference_steps;
  }
  return std::ranges::none_of(timeouts_, [&](const Timeout& timeout) {
    return patience < 3 * timeout.patience && is_no_easier(extent, timeout.extent);
  });
}

std::optional<Answer> Oracle::ask_reference(const TestCase& test, Seconds patience,
                                            const Deadline& deadline) {
  if (!judges_.reference) return std::nullopt;
  const Helper& reference = *judges_.reference;
  if (judges_.trusted && !test.is_cheap())
    patience = std::min(patience, Budget::cross_check_patience);
  std::unique_lock lock(mutex_);
  if (!is_affordable(test.extent, patience)) return std::nullopt;
  const Seconds start_up = overhead_                                    ? 2 * *overhead_
                           : test.extent.total <= Budget::readable_size ? Budget::first_start
                                                                        : Seconds::zero();
  lock.unlock();
  Run run = reference.run(
      {.input = test.text,
       .time = patience * std::min(reference.program.allowance(), 3.0) + start_up,
       .deadline = deadline},
      did_not_crash, test.text, [&] { return hint_for_crash(*inputs_, test.extent); });
  lock.lock();
  if (!run.succeeded()) {
    timeouts_.push_back({test.extent, patience});
    return std::nullopt;
  }
  overhead_ = std::min(run.cpu, overhead_.value_or(forever));
  lock.unlock();
  return heard(test, std::move(run), Answer::By::reference);
}

std::optional<Answer> Oracle::ask_trusted(const TestCase& test, const Deadline& deadline) {
  if (!judges_.trusted) return std::nullopt;
  Run run =
      judges_.trusted->run({.input = test.text, .deadline = deadline}, has_answered, test.text);
  return heard(test, std::move(run), Answer::By::trusted);
}

Answer Oracle::heard(const TestCase& test, Run run, Answer::By by) {
  const std::scoped_lock lock(mutex_);
  if (!trimmed(run.output).empty()) {
    has_spoken_ = true;
    largest_spoken_ = std::max<double>(largest_spoken_, test.extent.total);
  }
  if (run.has_read) has_read_ = true;
  if (answers_++ == 0) first_answer_ = hash_of(run.output);
  if (!has_varied_ && hash_of(run.output) != first_answer_) has_varied_ = true;
  // Java's and Python's words, and a shell's about a part of a pipeline.
  const bool has_trace = run.says("\n\tat ") || run.says("Traceback (most recent call last)") ||
                         run.says("Segmentation fault") || run.says("Aborted") ||
                         run.says("Floating point exception");
  return {.text = std::move(run.output), .by = by, .came_with_a_trace = has_trace};
}

void Oracle::refuse_if_given_up(const TestCase& test, const Deadline& deadline) const {
  if (test.answer->by == Answer::By::file) return;
  const Helper& author =
      *(test.answer->by == Answer::By::reference ? judges_.reference : judges_.trusted);
  if (test.answer->came_with_a_trace)
    author.blame("printed a stack trace or news of a crash, though it exited with 0", test.text);
  // Mapping standard input leaves no sign of reading, so it must also manage with none.
  if (!has_read_ && !has_varied_ && author.program.settings().input_file.empty() &&
      !author.program.source().name.empty()) {
    const Run blind = author.program.plain().run({.deadline = deadline});
    if (blind.succeeded() && blind.output == test.answer->text)
      author.blame("never read its standard input, and gives the same answer to none", test.text);
  }
  // Where there are operations, a case may well have none that prints.
  const bool has_operations = !inputs_->format() || !inputs_->format()->tags().empty();
  if (!has_operations && has_spoken_ && test.extent.total > largest_spoken_ &&
      trimmed(test.answer->text).empty()) {
    author.blame(
        fmt::format("printed nothing, and has answered only smaller inputs than this one, with "
                    "{}\n  hint:  "
                    "a brute force need not give up, as it is stopped when it takes too long",
                    inputs_->describe(test.extent)),
        test.text);
  }
}

}  // namespace lockstep
