#include <csignal>

#include "base/text.hpp"
#include "judge/finding.hpp"
#include "judge/helpers.hpp"
#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

/// Where the sanitized build of any program stops on `input`: its summary, and the line.
struct Diagnosis {
  std::string summary;
  std::optional<SourceLine> line;
};

std::optional<Diagnosis> diagnose(const Program& program, std::string_view input) {
  const Subject* const subject = program.subject(Build::sanitized);
  if (subject == nullptr) return std::nullopt;
  const Run run = subject->run({.input = input, .time = Seconds(3)});
  const auto summary = run.succeeded() ? std::nullopt : sanitizer_summary(run.errors);
  if (!summary) return std::nullopt;
  return Diagnosis{*summary, sanitizer_line(program, run.errors)};
}

/// A wrong answer is only as sure as those who say so.
void doubt_the_helpers(Judge& judge, const Test& test) {
  const Problem& problem = judge.problem();
  if (!test.answer) return;
  if (problem.checker) {
    if (const auto objection = judge.oracle().objection(test, *test.answer)) {
      throw BrokenHelper(fmt::format("the checker {} rejects the expected answer too: {}",
                                     problem.checker->name(), *objection),
                         test.text);
    }
  }
  // A brute force with small arrays goes wrong silently on a larger input.
  constexpr double surely_held = 100;
  if (!test.is_answered_by_reference || test.extent.total <= surely_held) return;
  if (const auto fault = diagnose(*problem.reference, test.text)) {
    throw BrokenHelper(
        fmt::format("the reference {} is itself at fault with {}: {}{}", problem.reference->name(),
                    describe(problem.format.get(), test.extent), fault->summary,
                    fault->line ? fmt::format(", on line {}", fault->line->number) : ""),
        test.text);
  }
}

/// The flags for the file names that the source opens, if it seems to.
std::optional<std::string> file_flags(const Program& program) {
  const RunSettings& settings = program.settings();
  if (program.source().path.empty() || !settings.input_file.empty() ||
      !settings.output_file.empty())
    return std::nullopt;
  std::map<std::string, std::string> flags;
  const std::string text = read_file(program.source().path);
  if (text.find("ONLINE_JUDGE") != std::string::npos) return std::nullopt;
  for (std::string_view line : split_lines(text)) {
    line = line.substr(0, line.find("//"));
    if (trimmed(line).starts_with('#')) continue;
    for (auto at = line.find("open("); at != std::string_view::npos;
         at = line.find("open(", at + 1)) {
      const std::string_view call = trimmed(line.substr(at + 5, line.find(')', at) - at - 5));
      const std::size_t close = call.empty() ? 0 : call.find(call[0], 1);
      if ((!call.starts_with('"') && !call.starts_with('\'')) || close == std::string_view::npos)
        continue;
      const bool writes = call.find('w', close) != std::string_view::npos;
      flags[writes ? "--output-file" : "--input-file"] = printable(call.substr(1, close - 1));
    }
  }
  Words words;
  for (const auto& [flag, name] : flags) words = words + Words{flag, name};
  return words.empty() ? std::nullopt : std::optional(shell_line(words));
}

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

bool passes_with_a_large_stack(const Program& program, const Test& test) {
  Limits limits = program.plain().limits();
  limits.stack_bytes = std::max(2 * limits.stack_bytes, 1024 * mebibyte);
  limits.memory_bytes += limits.stack_bytes;
  return Subject(program.plain().launch(), limits)
      .run({.input = test.text, .time = Seconds(4)})
      .succeeded();
}

}  // namespace

void explain(Judge& judge, const Program& program, Finding& finding) {
  const Judgement& judgement = finding.judgement;
  const Run& run = judgement.run;
  judge.oracle().answer(finding.test, Seconds(1));
  if (judgement.verdict == Verdict::wrong_answer) doubt_the_helpers(judge, finding.test);
  if (judgement.verdict == Verdict::wrong_answer && !judge.problem().checker) {
    finding.difference = compare(*finding.test.answer, run.output, judge.problem().comparison);
    if (const std::size_t extra = extra_lines(*finding.test.answer, run.output)) {
      finding.notes.push_back(fmt::format(
          "the whole answer is there, with {} more; debugging output belongs on standard error",
          counted(extra, "line")));
    }
  }

  const bool is_wrong =
      judgement.verdict == Verdict::wrong_answer || judgement.verdict == Verdict::runtime_error;
  if (judgement.verdict == Verdict::sanitizer) {
    finding.line = sanitizer_line(program, run.errors);
  } else if (judgement.build == Build::sanitized) {
    finding.notes.emplace_back(
        "only the sanitized build does this: look for an uninitialised variable, or a reliance on "
        "the order of evaluation");
  } else if (is_wrong && program.settings().sanitize) {
    if (const auto fault = diagnose(program, finding.test.text)) {
      finding.notes.push_back("the sanitized build reports: " + fault->summary);
      finding.line = fault->line;
    }
  }
  if (run.end == Run::End::signalled && run.code == SIGSEGV && !finding.line &&
      !finding.is_flaky() && passes_with_a_large_stack(program, finding.test)) {
    finding.notes.push_back(
        fmt::format("a stack overflow: it passes with more than {} MiB of stack",
                    program.plain().limits().stack_bytes / mebibyte));
  }
  if (const auto flags = file_flags(program); flags && (run.output.empty() || finding.is_minimal)) {
    finding.notes.push_back("it seems to open files by name; if so, add " + *flags);
  } else if (finding.test.is_answered_by_reference && finding.test.answer->empty()) {
    const auto own = file_flags(*judge.problem().reference);
    finding.notes.push_back("the reference printed nothing" +
                            (own ? ", and seems to open files by name; if so, add " + *own : ""));
  }
}

}  // namespace lockstep
