#pragma once

#include "cli/report/report.hpp"
#include "cli/workspace.hpp"

namespace lockstep::cli {

/// Throws Error if the file has content that is not ours. A forgotten file name makes the flag take
/// the next word, which is often the user's source.
void require_replaceable(const fs::path& file, std::string_view flag,
                         bool (*is_ours)(std::string_view));

/// Gathers a run's results, and gives them out in each form that was asked for.
class Publisher {
 public:
  /// Writes reports which say that the run has not finished, so that none can pass if it never
  /// does. Throws Error rather than replace a file that is no report of ours.
  explicit Publisher(const Setup& setup);

  /// Requested by Ctrl-C.
  const std::stop_token& stop() const { return stop_; }
  report::Report& report() { return report_; }
  /// Prints it at once, unless JSON was asked for.
  void add(Workspace& workspace, report::Entry entry);
  void write_files() const;
  /// Throws Error if no program has failed and some has no verdict.
  ExitCode finish();

 private:
  Settings settings_;
  std::stop_token stop_;
  report::Report report_;
};

/// The shape of every command that has results: `job` hands them to the publisher. If a helper
/// breaks, its input is saved, and the error says where.
ExitCode publish(Setup setup, const std::function<void(Workspace&, Publisher&)>& job);

}  // namespace lockstep::cli
