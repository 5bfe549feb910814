#include "judge/machine_trial.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "judge/sanitizer_report.hpp"

namespace lockstep {
namespace {

/// The engine's answer: after a marker, fields that each read "NAME LENGTH\nBYTES\n".
class EngineFields {
 public:
  explicit EngineFields(std::string_view text) {
    constexpr std::string_view marker = "lockstep-machine 1\n";
    if (text.find(marker) == std::string_view::npos) return;
    text.remove_prefix(text.find(marker) + marker.size());
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      const std::size_t space = text.find(' ');
      const auto length = parse_integer(text.substr(space + 1, end - space - 1));
      if (space > end || !length) return;
      fields_[std::string(text.substr(0, space))] = text.substr(end + 1, *length);
      text.remove_prefix(std::min<std::size_t>(text.size(), end + *length + 2));
    }
  }

  std::string text(const std::string& name) const {
    const auto found = fields_.find(name);
    return found == fields_.end() ? "" : found->second;
  }
  std::uint64_t number(const std::string& name) const {
    return parse_integer(text(name)).value_or(0);
  }

 private:
  std::map<std::string, std::string> fields_;
};

void read_failure(const Program& program, const EngineFields& fields, MachineReport& report) {
  Judgement& judgement = report.judgement;
  report.test = {.text = fields.text("case"),
                 .extent = extent_in_operations(fields.number("size"))};
  report.needs_history = fields.number("needs-history") != 0;
  report.regression_test = fields.text("test");
  judgement.detail = printable(fields.text("detail"));
  judgement.run.code = 1;
  judgement.run.errors = fields.text("output");
  judgement.run.output = fields.text("actual");
  if (judgement.verdict == Verdict::wrong_answer) {
    report.test.answer = {.text = fields.text("expected")};
    judgement.difference = Difference{};
    report.line = source_line(program.source(), fields.text("place"));
  }
  if (judgement.verdict != Verdict::sanitizer || judgement.build == Build::plain) return;
  if (const auto diagnosis = diagnose(program, judgement.run)) {
    judgement.detail = diagnosis->summary;
    report.line = diagnosis->line;
  }
}

}  // namespace

MachineReport MachineTrial::ask(const Program& program, Build build, const std::string& flags,
                                std::string_view input, Seconds time,
                                const Deadline& deadline) const {
  const double slack = build == Build::plain ? 1 : Budget::instrumented_slowdown;
  const std::string request =
      fmt::format("--time-limit {} {}\n{}", slack * operation_time_.count(), flags, input);
  const Run run = program.runner(build)->run(
      {.input = request, .time = time + Budget::engine_grace, .fresh = true, .deadline = deadline});
  const EngineFields fields(run.output);
  const std::string verdict = fields.text("verdict");
  if (verdict == "illegal") throw IllegalInput(printable(fields.text("detail")));
  if (verdict == "error") fail("{}: {}", program.name(), printable(fields.text("detail")));
  if (verdict.empty()) {
    fail("{} {} with no report; its main must return machine.main(argc, argv)\n{}", program.name(),
         run.ending(), printable(run.errors));
  }
  MachineReport report{.judgement = {.build = build},
                       .cases = fields.number("cases"),
                       .operations = fields.number("operations"),
                       .longest = extent_in_operations(fields.number("longest"))};
  const std::string never_run = fields.text("never-run");
  for (const std::string_view name : split_lines(never_run)) report.never_run.emplace_back(name);
  for (const Verdict failure : {Verdict::wrong_answer, Verdict::runtime_error, Verdict::sanitizer,
                                Verdict::time_limit, Verdict::memory_limit}) {
    if (name_of(failure) == verdict) report.judgement.verdict = failure;
  }
  if (report.judgement.is_failure()) {
    read_failure(program, fields, report);
  } else if (verdict == "ok") {
    report.judgement.is_checked = true;
  } else {
    report.missing_evidence = printable(fields.text("detail"));
  }
  return report;
}

Judgement MachineTrial::run(const Program& program, TestCase& test, const Attempt& attempt) {
  MachineReport report = ask(program, attempt.build, "--input -", test.text, {}, attempt.deadline);
  if (report.judgement.is_failure()) test.answer = report.test.answer;
  return std::move(report.judgement);
}

std::optional<std::string> MachineTrial::missing_evidence(const Tally& tally) const {
  if (tally.checked > 0) return std::nullopt;
  return "no case was checked";
}

void prepare_machine(Source& source, RunSettings& settings, std::optional<bool> check_leaks) {
  source.arguments.emplace_back("--driven");
  source.arguments.push_back(std::to_string(settings.limits.memory_bytes / mebibyte));
  settings.check_leaks = check_leaks.value_or(true);
  // The engine holds each case to the limit, and must itself live to report it.
  constexpr std::size_t engine_bytes = 2048 * mebibyte;
  settings.limits.memory_bytes += engine_bytes;
}

Extent extent_in_operations(std::uint64_t count) {
  return {.sizes = {static_cast<gen::Value>(count)}, .total = static_cast<double>(count)};
}

}  // namespace lockstep
