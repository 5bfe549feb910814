#include <csignal>

#include "base/text.hpp"
#include "gen/format/guesses.hpp"
#include "judge/finding.hpp"
#include "judge/named_files.hpp"
#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

/// How many lines `actual` has besides those of `expected`; 0 unless it has all those, in order.
std::size_t extra_lines(std::string_view expected, std::string_view actual) {
  const auto wanted = split_lines(expected);
  std::size_t matched = 0;
  std::size_t extra = 0;
  for (const std::string_view line : split_lines(actual)) {
    if (matched < wanted.size() && trimmed(line) == trimmed(wanted[matched])) {
      ++matched;
    } else {
      extra += !trimmed(line).empty();
    }
  }
  return matched > 0 && matched == wanted.size() ? extra : 0;
}

bool passes_with_a_large_stack(const Program& program, const Job& job) {
  Limits limits = program.plain().limits();
  limits.stack_bytes = std::max(2 * limits.stack_bytes, 1024 * mebibyte);
  limits.memory_bytes += limits.stack_bytes;
  return Runner(program.plain().launch(), limits).run(job).succeeded();
}

void ask_the_sanitizers(const Problem& problem, const Program& program, const Job& job,
                        Finding& finding) {
  const Judgement& judgement = finding.judgement;
  if (judgement.verdict == Verdict::sanitizer) {
    finding.line = diagnose(program, judgement.run)->line;
  } else if (judgement.build == Build::sanitized) {
    const Runner* const zeroed = program.runner(Build::zeroed);
    const bool is_unset =
        zeroed != nullptr &&
        !problem.trial
             ->run(program, finding.test, {.build = Build::zeroed, .deadline = job.deadline})
             .is_failure();
    finding.notes.emplace_back(
        is_unset ? "it reads a variable, or memory from new or malloc, that it never set: it "
                   "passes only while that happens to be 0"
                 : "only the sanitized build does this, which another compiler makes: look for a "
                   "reliance on the order of evaluation, or an unset variable");
  } else if (!is_a_limit(judgement.verdict) && program.sanitized() != nullptr) {
    if (const auto fault = diagnose(program, program.sanitized()->run(job))) {
      finding.notes.push_back("the sanitized build reports: " + fault->summary);
      finding.line = fault->line;
    }
  }
}

}  // namespace

void explain(const Problem& problem, const Program& program, Finding& finding,
             const Deadline& deadline) {
  const Run& run = finding.judgement.run;
  TestCase& test = finding.test;
  if (problem.trial->compares_outputs())
    problem.trial->answer(test, Budget::steady_patience / 2, deadline);
  if (auto advice = problem.trial->advice(test, finding.judgement))
    finding.notes.push_back(std::move(*advice));
  if (finding.judgement.verdict == Verdict::wrong_answer && !run.conversation && test.answer &&
      test.answer->by == Answer::By::file)
    finding.notes.push_back("the expected answer is that of " + test.answer->file.string());
  if (const std::size_t extra = finding.judgement.difference && test.answer
                                    ? extra_lines(test.answer->text, run.output)
                                    : 0) {
    finding.notes.push_back(fmt::format(
        "the whole answer is there, with {} more; debugging output belongs on standard error",
        counted(extra, "line")));
  }
  if (!test.extent.is_in_bytes)
    finding.notes = finding.notes + gen::guesses_behind(problem.format(), test.cells_text());
  const Job job{.input = test.text, .time = Budget::diagnosis_time, .deadline = deadline};
  ask_the_sanitizers(problem, program, job, finding);
  if (run.end == Run::End::signalled && run.code == SIGSEGV && !finding.line &&
      !finding.is_flaky() && passes_with_a_large_stack(program, job)) {
    finding.notes.push_back(
        fmt::format("a stack overflow: it passes with more than {} MiB of stack",
                    program.plain().limits().stack_bytes / mebibyte));
  }
  if (const auto flags = file_flags(program); flags && (run.output.empty() || !run.has_read))
    finding.notes.push_back("it seems to open files by name; if so, add " + *flags);
}

}  // namespace lockstep
