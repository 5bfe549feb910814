#include "judge/batch_trial.hpp"

#include "base/text.hpp"
#include "judge/named_files.hpp"
#include "judge/several_tests.hpp"

namespace lockstep {
namespace {

Submitted submitted(const TestCase& test, std::string_view output) {
  return {test.text, output,
          test.answer ? std::optional<std::string_view>(test.answer->text) : std::nullopt};
}

}  // namespace

Judgement BatchTrial::run(const Program& program, TestCase& test, const Attempt& attempt) {
  Job job = job_for(program, test, attempt);
  job.input = test.text;
  const Runner& runner =
      attempt.build == Build::plain ? program.plain() : *program.runner(attempt.build);
  Judgement judgement = judge_ending(program, test, attempt, runner.run(job));
  if (!judgement.run.succeeded()) return judgement;

  oracle_.answer(test, Oracle::Effort::least, attempt.patience, attempt.deadline);
  if (!test.answer && !checker().helper) {
    const auto run_alone = [&](const TestCase& part) {
      job.input = part.text;
      return runner.run(job);
    };
    // A second run would replace the trace.
    if (attempt.build != Build::traced)
      hold_to_itself(judgement, test, oracle_.inputs(), checker().comparison, run_alone,
                     attempt.deadline);
    if (judgement.is_failure() && may_choose_at_random(program.source()))
      return {.build = attempt.build, .run = std::move(judgement.run)};
    return judgement;
  }
  const Submitted output = submitted(test, judgement.run.output);
  if (auto objection = checker().objection(output, attempt.deadline)) {
    judgement.verdict = Verdict::wrong_answer;
    judgement.detail = std::move(objection->words);
    judgement.difference = objection->difference;
  } else {
    judgement.is_checked = is_checked(test, output, attempt.deadline);
  }
  return judgement;
}

bool BatchTrial::is_checked(const TestCase& test, const Submitted& output,
                            const Deadline& deadline) {
  if (!test.answer && (oracle_.judges().reference || oracle_.judges().trusted)) return false;
  // Nothing equals nothing, which says little if there was never anything else.
  if (test.answer && test.answer->by != Answer::By::file && !oracle_.has_spoken()) return false;
  if (!checker().helper) return true;
  // A checker that walks both files side by side finds no fault in an empty one.
  if (trimmed(output.output).empty()) return test.answer && trimmed(test.answer->text).empty();
  if (!checker_can_say_no_ && checker().notices_damage(output, deadline))
    checker_can_say_no_ = true;
  return checker_can_say_no_;
}

void BatchTrial::answer(TestCase& test, Seconds patience, const Deadline& deadline) {
  oracle_.answer(test, Oracle::Effort::both, patience, deadline);
}

void BatchTrial::audit(TestCase& test, const Run* rejected, const Deadline& deadline) {
  const std::optional<Answer> before = test.answer;
  if (test.answer) {
    const std::string right = oracle_.audit(test, deadline);
    if (rejected != nullptr) oracle_.refuse_if_given_up(test, deadline);
    if (rejected == nullptr && test.answer->by == Answer::By::file) return;
    if (rejected == nullptr) is_checked(test, submitted(test, right), deadline);
    checker().audit_acceptance(submitted(test, right), deadline);
  }
  if (rejected != nullptr && (!before || before->text == test.answer->text))
    checker().audit_rejection(submitted(test, rejected->output), deadline);
}

std::optional<std::string> BatchTrial::advice(const TestCase& test,
                                              const Judgement& failure) const {
  if (failure.expected) return "if a test has several right answers, give a --checker";
  if (!failure.difference) return std::nullopt;
  return advice_on(test.answer->text, failure.run.output, checker().comparison);
}

std::optional<std::string> BatchTrial::doubt() const {
  const std::optional<Helper>& author = oracle_.judges().author();
  if (author && oracle_.ignores_its_input())
    return fmt::format("{} never read its standard input, and always gave the same answer",
                       author->title());
  if (!checker().helper || checker_can_say_no_ || (author && !oracle_.has_spoken()))
    return std::nullopt;
  return fmt::format(
      "{} accepts even a damaged output or an empty one; it must say no by its exit code, and not "
      "mistake the answer for the output{}",
      checker().helper->title(), author ? "" : ", and may need a --ref");
}

std::optional<std::string> BatchTrial::missing_evidence(const Tally& tally) const {
  const Judges& judges = oracle_.judges();
  const std::optional<Helper>& author = judges.author();
  if (!judges.recused.empty() && !author && !checker_can_say_no_ && tally.unchecked > 0)
    return fmt::format("it is {} itself, and no program is its own judge", judges.recused);
  const bool has_enough = tally.checked >= Budget::least_checked ||
                          10 * tally.checked >= tally.checked + tally.unchecked;
  if (auto cause = has_enough && !oracle_.ignores_its_input() ? std::nullopt : doubt())
    return cause;
  // With no format, nothing else shows that the programs can read what is generated.
  if (!oracle_.inputs().format() && oracle_.has_spoken() && oracle_.has_one_answer() &&
      !checker().helper) {
    return fmt::format("{} gave one answer to all {}; can it read what the generator prints?",
                       author->title(), counted(tally.cases, "case"));
  }
  if (has_enough || (!author && !checker().helper)) return std::nullopt;
  if (!author) return fmt::format("{} checked next to nothing", checker().helper->title());
  if (oracle_.has_spoken() || !tally.has_answers) {
    return fmt::format(
        "{} was too slow on {} of {}; give a fast program as --trusted, or make the inputs smaller",
        author->title(), tally.unchecked, counted(tally.checked + tally.unchecked, "case"));
  }
  const auto flags = file_flags(author->program);
  return fmt::format("{} never printed anything; {}", author->title(),
                     flags ? "it seems to open files by name, so add " + *flags
                           : "if it writes to a file, add --output-file NAME");
}

std::vector<Program> BatchTrial::helpers() const { return oracle_.judges().programs(); }

}  // namespace lockstep
