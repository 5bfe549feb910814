#include "judge/finding.hpp"
#include "run/process/clock.hpp"

namespace lockstep {
namespace {

/// Quick runs are repeated, to tell a failure that always comes from one that sometimes does.
constexpr int usual_runs = 8;
constexpr Seconds usual_time{0.15};
constexpr int doubtful_runs = 40;
constexpr Seconds doubtful_time{2};

bool is_fork_servers_fault(Judge& judge, const Program& program, Suspect& suspect) {
  const Build build = suspect.judgement.build;
  if (!suspect.judgement.run.was_served) return false;
  if (!program.subject(build)->has_fast_path()) return true;
  for (int run = 0; run < 4; ++run) {
    if (!judge.judge(program, suspect.test, {.build = build}).is_failure()) return false;
  }
  return true;
}

}  // namespace

std::optional<Finding> confirm(Judge& judge, const Program& program, Suspect suspect) {
  const Verdict verdict = suspect.judgement.verdict;
  const Build build = suspect.judgement.build;
  int runs = 0;
  int failures = 0;
  const Stopwatch watch;
  const auto wants_more = [&] {
    // A large input that is only just too slow is no finding, but a hang that comes and goes is.
    if (verdict == Verdict::time_limit && !suspect.test.is_small()) return false;
    if (failures == runs) return runs < usual_runs && watch.elapsed() < usual_time;
    return runs < doubtful_runs && (runs < 3 || watch.elapsed() < doubtful_time);
  };
  do {
    Judgement again = judge.judge(program, suspect.test, {.build = build, .fresh = true});
    if (again.was_cancelled()) break;
    ++runs;
    if (!again.is_failure()) continue;
    // What a fresh process does is the truth, even if it fails in another way.
    if (++failures == 1 || again.verdict == verdict) suspect.judgement = std::move(again);
  } while (wants_more());

  if (failures == 0) {
    const bool is_timeout = verdict == Verdict::time_limit;
    if ((!is_timeout || suspect.test.is_small()) &&
        is_fork_servers_fault(judge, program, suspect)) {
      program.subject(build)->give_up_fast_path();
      return std::nullopt;
    }
    if (is_timeout) return std::nullopt;
  }
  const Extent extent = suspect.test.extent;
  return Finding{std::move(suspect.test), std::move(suspect.judgement), runs + 1, failures + 1,
                 extent};
}

}  // namespace lockstep
