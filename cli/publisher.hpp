#pragma once

#include "cli/commands.hpp"
#include "cli/report/report.hpp"

namespace lockstep::cli {

/// Gathers a run's results, and gives them out in each form that was asked for.
class Publisher {
 public:
  /// Throws Error now if a report could not be written later.
  explicit Publisher(const Workspace& workspace);

  /// Prints it at once, unless JSON was asked for.
  void add(Workspace& workspace, report::Entry entry);
  report::Report& report() { return report_; }
  ExitCode finish();

 private:
  Settings settings_;
  report::Report report_;
};

}  // namespace lockstep::cli
