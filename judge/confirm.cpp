#include "judge/finding.hpp"

namespace lockstep {
namespace {

bool is_fork_servers_fault(Trial& trial, const Program& program, Suspect& suspect,
                           Attempt attempt) {
  if (!suspect.judgement.run.was_served) return false;
  attempt.fresh = false;
  for (int run = 0;
       run < Budget::confirming_runs / 2 && program.runner(attempt.build)->has_fork_server();
       ++run) {
    if (!trial.run(program, suspect.test, attempt).is_failure()) return false;
  }
  return true;
}

/// False if the answer has been corrected, and the program agrees with the new one.
bool audit(const Problem& problem, const Program& program, Suspect& suspect,
           const Attempt& attempt) {
  TestCase& test = suspect.test;
  problem.inputs->audit(test, attempt.deadline);
  // An interactor has a part in every failure.
  if (suspect.judgement.verdict != Verdict::wrong_answer && !suspect.judgement.run.conversation)
    return true;
  const std::optional<Answer> before = test.answer;
  problem.trial->audit(test, &suspect.judgement.run, attempt.deadline);
  if (!before || before->text == test.answer->text) return true;
  suspect.judgement = problem.trial->run(program, test, attempt);
  return suspect.judgement.is_failure();
}

}  // namespace

std::optional<Finding> confirm(const Problem& problem, const Program& program, Suspect suspect,
                               const Deadline& deadline) {
  const Attempt attempt{.build = suspect.judgement.build, .fresh = true, .deadline = deadline};
  if (!audit(problem, program, suspect, attempt)) return std::nullopt;
  const Verdict verdict = suspect.judgement.verdict;
  const bool is_timeout = verdict == Verdict::time_limit;
  // A large case that is only just too slow is no finding, but a hang that comes and goes is.
  const bool is_merely_slow = is_timeout && !suspect.test.is_cheap();
  int runs = 0;
  int failures = 0;
  const Stopwatch watch;
  const auto wants_more = [&] {
    if (failures == runs)
      return runs < Budget::confirming_runs && watch.elapsed() < Budget::confirming_time;
    return runs < Budget::doubtful_runs && (runs < 3 || watch.elapsed() < Budget::doubtful_time);
  };
  do {
    Judgement again = problem.trial->run(program, suspect.test, attempt);
    ++runs;
    if (!again.is_failure()) continue;
    // What a fresh process does is the truth, even if it fails in another way.
    if (++failures == 1 || again.verdict == verdict) suspect.judgement = std::move(again);
  } while (!is_merely_slow && wants_more());

  if (failures == 0 && !is_merely_slow &&
      is_fork_servers_fault(*problem.trial, program, suspect, attempt)) {
    program.runner(attempt.build)->give_up_fork_server();
    return std::nullopt;
  }
  if (failures == 0 && is_timeout) return std::nullopt;
  // Held only to itself, a program that answers differently each time has not been shown wrong.
  if (failures < runs && suspect.judgement.expected) return std::nullopt;
  // It has become a wrong answer, whose judges have not been tried yet.
  if (suspect.judgement.verdict != verdict && !audit(problem, program, suspect, attempt))
    return std::nullopt;
  const Extent extent = suspect.test.extent;
  return Finding{.test = std::move(suspect.test),
                 .judgement = std::move(suspect.judgement),
                 .runs = runs + 1,
                 .failures = failures + 1,
                 .original = extent};
}

}  // namespace lockstep
