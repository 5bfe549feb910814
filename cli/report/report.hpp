// A run's results, and the forms that they take. Whatever a program printed stays text in each.
#pragma once

#include "base/text.hpp"
#include "cli/report/terminal.hpp"
#include "fuzz/bench/gate.hpp"
#include "fuzz/stress/outcome.hpp"
#include "fuzz/worst/worst.hpp"
#include "suite/verify/verification.hpp"

namespace lockstep::cli::report {

/// One program's part.
struct Entry {
  Outcome outcome;
  std::optional<WorstCase> worst;
  fs::path worst_input;
  fs::path corpus;
  std::optional<Gate> gate;
  /// Its cases were given, so no seed decided them.
  bool is_replay = false;
  /// Ctrl-C came before its search had ended.
  bool is_unfinished = false;

  std::string problem;
  std::shared_ptr<const gen::Format> format;
  /// What names the problem and the program on a command line.
  Words problem_flags;
  std::string program_argument;
  /// The part of those flags that `gen` needs.
  Words input_flags;

  bool has_regressed() const { return gate && gate->has_fired(); }
  bool has_failed() const { return !outcome.findings.empty() || has_regressed(); }
  /// Whether it has failed, or earned an `ok`.
  bool has_verdict() const { return has_failed() || (!is_unfinished && !outcome.missing_evidence); }
  std::string verdict_name() const {
    if (outcome.findings.empty() && has_regressed()) return "regression";
    return has_verdict() ? std::string(name_of(outcome.verdict())) : "no-verdict";
  }
  /// Requires that it has none.
  std::string why_no_verdict() const {
    return is_unfinished ? "interrupted" : *outcome.missing_evidence;
  }

  std::string describe(const Extent& extent) const {
    if (outcome.operations) return counted(static_cast<std::int64_t>(extent.total), "operation");
    return lockstep::describe(format.get(), extent);
  }
  /// The command that judges the program on a finding again.
  std::string rerun(const Finding& finding) const;
};

struct Report {
  std::string command;
  std::uint64_t seed = 0;
  std::vector<Entry> entries;
  std::optional<SuiteSummary> suite;
  std::optional<Verification> verification;
  std::optional<Benchmark> benchmark;
  bool was_interrupted = false;
  /// Why the run did not get to its end, if it did not.
  std::string error;

  bool has_failure() const;
};

std::string as_text(const Report& report, const Entry& entry, const Palette& palette);
/// What follows the entries: a table of them, or of the suite.
std::string closing_text(const Report& report, const Palette& palette);

std::string as_json(const Report& report);
std::string error_as_json(const std::string& message);
std::string as_html(const Report& report);
std::string as_junit(const Report& report);
/// Whether a file that starts so is one of those two.
bool is_our_report(std::string_view start);

}  // namespace lockstep::cli::report
