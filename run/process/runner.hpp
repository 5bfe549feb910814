#pragma once

#include <memory>

#include "run/process/run.hpp"

namespace lockstep {

/// Starts a program, holds it to its limits, and reports what happened. It gives no verdicts. Any
/// worker may use it, and copies share their processes.
class Runner {
 public:
  using Function = std::function<std::string(std::string_view)>;

  Runner(Launch launch, Limits limits);
  /// For a solver that is linked into the tool. No limit applies to it, and it cannot be stopped.
  explicit Runner(Function function);

  /// Throws Cancelled at the job's deadline.
  Run run(const Job& job) const;

  const Launch& launch() const;
  const Limits& limits() const;
  /// Whether jobs that do not ask for a fresh process go through a fork server.
  bool has_fork_server() const;
  void give_up_fork_server() const;
  /// Ends its idle servers. No worker may be using it.
  void rest() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// Runs a tool such as a compiler once, in the current folder and under generous limits.
Run run_tool(std::vector<std::string> command, const Deadline& deadline = {},
             std::string_view input = {});

}  // namespace lockstep
