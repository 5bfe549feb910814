#include "judge/helper.hpp"

#include "base/text.hpp"
#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

bool died_of_an_exception(const Run& run) {
  // Python and Java, Rust, and Go. A traceback may also be printed on purpose, for debugging.
  return run.says("Exception in thread") || run.says(" panicked at ") ||
         (run.code == 2 && run.says("\ngoroutine ")) ||
         (run.code == 1 &&
          (run.says("Traceback (most recent call last)") || run.says("\n    at ")));
}

}  // namespace

Run Helper::run(Job job, const IsSound& is_sound, std::string_view input,
                const std::function<std::string()>& hint) const {
  Run run = program.plain().run(job);
  if (!is_sound(run) && run.was_served && run.end != Run::End::out_of_time) {
    job.fresh = true;
    run = program.plain().run(job);
    if (is_sound(run)) program.plain().give_up_fork_server();
  }
  if (is_sound(run)) return run;
  blame(run, input, hint ? hint() : "");
}

void Helper::blame(const Run& run, std::string_view input, std::string_view hint) const {
  std::string what = run.succeeded() ? "died of an exception in a thread" : run.ending();
  const std::string words = last_words(run.errors);
  for (const std::string_view line : split_lines(words)) what += fmt::format("\n  | {}", line);
  if (conventions == Conventions::testlib &&
      (run.code == kattis_accepts || run.code == kattis_rejects)) {
    what += "\n  hint:  that code is Kattis's; add --conventions kattis";
  } else if (!hint.empty()) {
    what += fmt::format("\n  hint:  {}", hint);
  }
  blame(what, input);
}

std::vector<Run> Helper::rerun(Job job, const IsSound& is_sound, std::string_view input) const {
  job.fresh = true;
  std::vector<Run> runs;
  const Stopwatch watch;
  do {
    runs.push_back(run(job, is_sound, input));
  } while (std::ssize(runs) < Budget::confirming_runs / 2 &&
           watch.elapsed() < Budget::confirming_time / 2);
  if (program.sanitized() == nullptr) return runs;
  job.time = Budget::tool_time;
  Run sanitized = program.sanitized()->run(job);
  const std::optional<Diagnosis> fault = diagnose(program, sanitized);
  if (fault && !fault->is_stack_overflow())
    blame("has undefined behaviour: " + fault->text(), input);
  if (!fault && sanitized.end == Run::End::exited && is_sound(sanitized) &&
      !moves_its_stack(program.source()))
    runs.push_back(std::move(sanitized));
  return runs;
}

void Helper::blame(std::string_view what, std::string_view input) const {
  throw BrokenHelper(fmt::format("{} {}", title(), what), input);
}

bool has_answered(const Run& run) { return run.succeeded() && !died_of_an_exception(run); }

bool exited_on_purpose(const Run& run) {
  // A shell gives these for a command that it could not run, or that a signal ended.
  constexpr int first_shell_code = 126;
  const bool is_shells = run.code >= first_shell_code && run.code < 255;
  return run.end == Run::End::exited && !is_shells &&
         (!died_of_an_exception(run) || run.says("AssertionError") || run.says("assertion"));
}

std::string reason_given(const Run& run) {
  const std::string words = last_words(run.errors.empty() ? run.output : run.errors, 3);
  return words.empty() ? "it " + run.ending() : words;
}

std::string last_words(std::string_view errors, std::size_t lines) {
  const auto all = split_lines(trimmed(errors));
  std::vector<std::string> kept;
  for (std::size_t i = all.size() - std::min(all.size(), lines); i < all.size(); ++i) {
    kept.push_back(shortened(all[i], 200));
  }
  return fmt::to_string(fmt::join(kept, "\n"));
}

}  // namespace lockstep
