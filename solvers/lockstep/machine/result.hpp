#pragma once

#include <ostream>

#include "lockstep/machine/supervisor.hpp"

namespace lockstep {

/// What became of a machine. It is true only for an `ok`.
struct MachineResult {
  /// `ok`, `no-verdict`, `wrong-answer`, `runtime-error`, `sanitizer`, `time-limit` or
  /// `memory-limit`.
  std::string verdict;
  /// What is wrong, or what evidence is missing, in a line.
  std::string detail;
  /// The failing case, with a line for each operation.
  std::string operations;
  std::size_t size = 0;
  /// Before shrinking.
  std::size_t original_size = 0;
  std::optional<internal::machine::Failure> failure;

  /// Of the search. A replay has no seed.
  std::optional<std::uint64_t> seed;
  internal::machine::Totals totals;
  double search_seconds = 0;
  /// The operations that were skipped every time.
  std::vector<std::string> never_run;

  explicit operator bool() const { return verdict == "ok"; }
  int exit_code() const { return failure ? 1 : *this ? 0 : 2; }

  /// The code that makes every later run try this case first.
  std::string regression_test() const {
    std::string code = "machine.regression(R\"(\n";
    for (const std::string_view line : internal::machine::split(operations, "\n"))
      code += "  " + std::string(line) + '\n';
    return code + ")\");";
  }

  friend std::ostream& operator<<(std::ostream& out, const MachineResult& result) {
    out << result.verdict << '\n';
    if (!result.detail.empty()) out << "  " << result.detail << '\n';
    if (result.failure) result.print_failure(out);
    out << "  ran      " << result.totals.cases << " cases and " << result.totals.operations
        << " operations in " << std::ceil(1000 * result.search_seconds) << " ms";
    if (result.seed) out << " (seed " << *result.seed << ')';
    for (const std::string& name : result.never_run)
      out << "\n  note     `" << name << "` never ran: it was skipped or never drawn";
    return out << '\n';
  }

 private:
  void print_failure(std::ostream& out) const {
    if (!failure->place.empty()) out << "  at " << failure->place << '\n';
    if (failure->needs_history) {
      out << "  it passes in a process of its own: look for a global that outlives the state, or "
             "for an unseeded random generator\n";
    }
    if (detail.find("...`") != std::string::npos)
      out << "\nexpected " << failure->expected << "\nactual   " << failure->actual << '\n';
    if (!failure->output.empty()) out << '\n' << failure->output;
    out << "\noperations (" << size << "), as a test to paste\n" << regression_test() << "\n\n";
    if (original_size > size) out << "  shrunk   from " << original_size << " operations\n";
  }
};

}  // namespace lockstep
