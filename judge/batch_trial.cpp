#include "judge/batch_trial.hpp"

#include "base/text.hpp"
#include "judge/named_files.hpp"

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
  if (!test.answer && !checker().helper) return judgement;
  const Submitted output = submitted(test, judgement.run.output);
  if (auto objection = checker().objection(output, attempt.deadline)) {
    judgement.verdict = Verdict::wrong_answer;
    judgement.detail = std::move(objection->words);
    judgement.difference = objection->difference;
  } else if (test.answer) {
    // Nothing equals nothing, which says little if there was never anything else.
    judgement.is_checked = test.answer->by == Answer::By::file || oracle_.has_spoken();
  } else if (!oracle_.judges().reference && !oracle_.judges().trusted) {
    if (!checker_works_alone_ && checker().works_alone(output, attempt.deadline))
      checker_works_alone_ = true;
    judgement.is_checked = checker_works_alone_;
  }
  return judgement;
}

void BatchTrial::answer(TestCase& test, Seconds patience, const Deadline& deadline) {
  oracle_.answer(test, Oracle::Effort::both, patience, deadline);
}

void BatchTrial::audit(TestCase& test, const Run* rejected, const Deadline& deadline) {
  const std::optional<Answer> before = test.answer;
  if (test.answer) oracle_.audit(test, deadline);
  if (rejected == nullptr && test.answer->by == Answer::By::file) return;
  const bool stands = rejected != nullptr && (!before || before->text == test.answer->text);
  checker().audit(submitted(test, rejected != nullptr ? rejected->output : test.answer->text),
                  stands, deadline);
}

std::optional<std::string> BatchTrial::missing_evidence(const Tally& tally) const {
  const Judges& judges = oracle_.judges();
  const std::optional<Helper>& author = judges.reference ? judges.reference : judges.trusted;
  if (!judges.recused.empty() && !author && !checker_works_alone_ && tally.unchecked > 0)
    return fmt::format("it is {} itself, and no program is its own judge", judges.recused);
  const bool has_enough = tally.checked >= Budget::least_checked ||
                          10 * tally.checked >= tally.checked + tally.unchecked;
  if (has_enough || (!author && !checker().helper)) return std::nullopt;
  if (!author)
    return fmt::format("{} accepts even a damaged output when it has no answer; give --ref",
                       checker().helper->title());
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

std::vector<Program> BatchTrial::helpers() const {
  std::vector<Program> programs;
  for (const auto& helper :
       {oracle_.judges().reference, oracle_.judges().trusted, checker().helper}) {
    if (helper) programs.push_back(helper->program);
  }
  return programs;
}

}  // namespace lockstep
