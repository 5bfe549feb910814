#include "judge/interactive_trial.hpp"

#include "base/text.hpp"
#include "judge/dialogue.hpp"

namespace lockstep {
namespace {

constexpr const char* answer_file = "answer";

Job interactors_job(Conventions conventions, Seconds time, const Job& programs) {
  const auto answer = programs.files.find(answer_file);
  Job job = checking_job(conventions, programs.input,
                         answer == programs.files.end() ? "" : answer->second);
  job.time = time;
  job.deadline = programs.deadline;
  if (conventions == Conventions::testlib) job.result_file = "output";
  return job;
}

/// Points have no known maximum, so any will do.
bool is_an_acceptance(Conventions conventions, const Run& run) {
  const double score = score_of(conventions, run).value_or(0);
  return score == full_score || (score > 0 && run.errors.starts_with("points "));
}

/// Only a judge's own answer file is ever read by its interactor.
Job with_secret(Job job, const TestCase& test) {
  job.input = test.text;
  if (test.answer && test.answer->by == Answer::By::file)
    job.files[answer_file] = test.answer->text;
  return job;
}

/// Which process ends sooner is a race, so this goes by cause. An interactor that came to its own
/// end, without waiting for more, did so on words from before the program's failure.
bool has_failed_first(const Run& program) {
  return !program.succeeded() && program.conversation->partner_wanted_more;
}

std::string_view without_last_line(std::string_view text) {
  return text.substr(0, text.substr(0, text.find_last_not_of(" \r\n")).rfind('\n') + 1);
}

std::string end_of_dialogue(const Run& run) {
  const std::string words = last_words(dialogue_of(run), 4);
  std::string text = words.empty() ? "nothing had been said" : "the dialogue ended so:";
  for (const std::string_view line : split_lines(words)) text += fmt::format("\n    {}", line);
  return text;
}

}  // namespace

std::shared_ptr<const Partner> as_partner(const Helper& interactor, Seconds time_limit) {
  return std::make_shared<Partner>(
      Partner{.runner = std::bind_front(&Program::plain, interactor.program),
              .job_for = std::bind_front(interactors_job, interactor.conventions,
                                         Budget::interactor_limits * time_limit),
              .is_content = std::bind_front(is_an_acceptance, interactor.conventions)});
}

Judgement InteractiveTrial::run(const Program& program, TestCase& test, const Attempt& attempt) {
  const Runner& runner =
      attempt.build == Build::plain ? program.plain() : *program.runner(attempt.build);
  Judgement judgement = judge_ending(
      program, test, attempt, runner.run(with_secret(job_for(program, test, attempt), test)));
  const Run& run = judgement.run;
  const Conversation& talk = *run.conversation;
  if (talk.has_stalled) {
    if (judgement.is_failure()) judgement.detail = cause_of_stall(test, run, attempt.deadline);
    return judgement;
  }
  if (has_failed_first(run)) return judgement;

  std::optional<std::string> words = objection(test, run);
  if (!words && !run.succeeded()) {
    // Had that been the program's final answer, other words would not have done as well.
    if (judgement.is_failure() && !judges_.checker.helper &&
        !notices_damage(test, run, attempt.deadline))
      interactor_.blame(
          "accepted while the program was still at work, whatever it had last said; " +
              end_of_dialogue(run),
          test.text);
    judgement.detail += ", after the interactor had accepted it and left";
    return judgement;
  }
  if (!words) words = checkers_objection(test, talk.partner, attempt.deadline);
  if (words) {
    judgement.verdict = Verdict::wrong_answer;
    judgement.detail = std::move(*words);
    return judgement;
  }
  if (!has_accepted_.exchange(true)) accepts_silence_ = accepts_record(test, "", attempt.deadline);
  if (talk.partner_wanted_more && accepts_silence_)
    interactor_.blame("accepts a program that leaves without a word; " + end_of_dialogue(run),
                      test.text);
  if (!can_say_no_ && notices_damage(test, run, attempt.deadline)) can_say_no_ = true;
  judgement.is_checked = can_say_no_;
  return judgement;
}

std::optional<std::string> InteractiveTrial::objection(const TestCase& test, const Run& run) {
  const Conversation& talk = *run.conversation;
  const Run& partner = talk.partner;
  if (is_an_acceptance(interactor_.conventions, partner)) {
    if (talk.partner_wanted_more) reads_to_the_end_ = true;
    return std::nullopt;
  }
  const bool has_verdict = score_of(interactor_.conventions, partner).has_value();
  const bool was_left_waiting = talk.partner_wanted_more && !reads_to_the_end_;
  // Few interactors expect their input to end, so what follows that is the program's doing.
  if (!has_verdict && (!was_left_waiting || partner.errors.starts_with("FAIL")))
    interactor_.blame(partner, test.text, end_of_dialogue(run));
  Words words;
  if (was_left_waiting) words.emplace_back("it exited while the interactor waited for more");
  if (has_verdict) words.push_back("the interactor says: " + reason_given(partner));
  return fmt::to_string(fmt::join(words, "; "));
}

std::optional<std::string> InteractiveTrial::checkers_objection(TestCase& test, const Run& partner,
                                                                const Deadline& deadline) {
  if (!judges_.checker.helper) return std::nullopt;
  if (judges_.reference || judges_.trusted) answer(test, {}, deadline);
  const bool has_answer = test.answer && !test.answer->text.empty();
  const auto found = judges_.checker.objection(
      {test.text, partner.result,
       has_answer ? std::optional<std::string_view>(test.answer->text) : std::nullopt},
      deadline);
  return found ? std::optional(found->words) : std::nullopt;
}

std::string InteractiveTrial::cause_of_stall(const TestCase& test, const Run& run,
                                             const Deadline& deadline) const {
  const Conversation& talk = *run.conversation;
  const auto ends_a_token = [](std::string_view said) {
    return trimmed(said.substr(said.size() - 1)).empty();
  };
  const bool has_spoken = !talk.turns.empty();
  if (has_spoken && !talk.turns.back().is_programs) {
    if (!ends_a_token(talk.partner.output))
      interactor_.blame("left its line unfinished; " + end_of_dialogue(run), test.text);
  } else if (has_spoken && !ends_a_token(run.output)) {
    return "the interactor waits for the end of its last line; print a newline, and then flush";
  } else {
    // At its exit it lets go of what it holds. It may also say -1 about the end of its input.
    const auto all_that_it_says = [&](std::string_view words) {
      return interactor_.program.plain().run(monologue(test, words, deadline)).output;
    };
    const std::string all = all_that_it_says(run.output);
    const bool holds_a_reply = has_spoken
                                   ? all.size() > talk.partner.output.size() &&
                                         all != all_that_it_says(without_last_line(run.output))
                                   : !trimmed(all).empty() && trimmed(all) != "-1";
    if (holds_a_reply)
      interactor_.blame(
          "waits for the program without having flushed its own output; " + end_of_dialogue(run),
          test.text);
  }
  const auto late = split_lines(trimmed(talk.late_output));
  return "a missing flush, or a read too many: it waits for input, while the interactor waits for "
         "its output" +
         (late.empty()
              ? ""
              : fmt::format("\n`{}` came out only once its input was closed", shortened(late[0])));
}

bool InteractiveTrial::accepts_record(TestCase& test, std::string_view words,
                                      const Deadline& deadline) {
  const Run partner = interactor_.program.plain().run(monologue(test, words, deadline));
  return is_an_acceptance(interactor_.conventions, partner) &&
         !checkers_objection(test, partner, deadline);
}

bool InteractiveTrial::notices_damage(TestCase& test, const Run& run, const Deadline& deadline) {
  // The final answer may have a line or two after it, which nobody reads.
  std::string_view start = run.output;
  for (int lines = 0; lines < 3 && !start.empty(); ++lines) {
    start = without_last_line(start);
    for (const std::string& end : garbled(run.output.substr(start.size()))) {
      if (!accepts_record(test, std::string(start) + end, deadline)) return true;
    }
  }
  return false;
}

Job InteractiveTrial::monologue(const TestCase& test, std::string_view words,
                                const Deadline& deadline) const {
  Job job = interactors_job(interactor_.conventions, Budget::measuring_time,
                            with_secret({.deadline = deadline}, test));
  job.input = words;
  return job;
}

std::optional<std::string> InteractiveTrial::references_result(const TestCase& test,
                                                               const Deadline& deadline) {
  const std::optional<Helper>& author = judges_.trusted ? judges_.trusted : judges_.reference;
  if (!author) return std::nullopt;
  const Run run = author->program.plain().run(with_secret({.deadline = deadline}, test));
  const Conversation& talk = *run.conversation;
  if (talk.has_stalled) author->blame("stalls: " + cause_of_stall(test, run, deadline), test.text);
  const auto words = has_failed_first(run) ? std::nullopt : objection(test, run);
  if (words) author->blame("is rejected too: " + *words, test.text);
  if (!run.succeeded()) author->blame(run, test.text, end_of_dialogue(run));
  return talk.partner.result;
}

void InteractiveTrial::answer(TestCase& test, Seconds /*patience*/, const Deadline& deadline) {
  if (test.answer && !test.answer->may_be_outdated) return;
  const auto result = judges_.checker.helper ? references_result(test, deadline) : std::nullopt;
  test.answer = {.text = result.value_or(""), .by = Answer::By::reference};
}

void InteractiveTrial::audit(TestCase& test, const Run* rejected, const Deadline& deadline) {
  references_result(test, deadline);
  if (rejected == nullptr || rejected->conversation->partner_wanted_more) return;
  // An interactor may choose at random, and then a record says nothing.
  const Job job = monologue(test, rejected->output, deadline);
  if (interactor_.program.plain().run(job).output == rejected->conversation->partner.output)
    interactor_.rerun(job, [](const Run&) { return true; }, test.text);
}

std::optional<std::string> InteractiveTrial::doubt() const {
  if (can_say_no_ && accepts_silence_)
    return interactor_.title() + " accepts a program that leaves without a word";
  return missing_evidence({});
}

std::optional<std::string> InteractiveTrial::missing_evidence(const Tally& /*tally*/) const {
  if (can_say_no_ || !has_accepted_) return std::nullopt;
  return fmt::format(
      "{} accepts a dialogue even with its last lines damaged; it must say no by its exit code, or "
      "have a --checker for its result file",
      interactor_.title());
}

std::vector<Program> InteractiveTrial::helpers() const {
  std::vector<Program> programs = judges_.programs();
  programs.push_back(interactor_.program);
  return programs;
}

}  // namespace lockstep
