#pragma once

#include <memory>

#include "run/process/run.hpp"

namespace lockstep {

/// Anything that turns an input into a Run: a process, or a function linked into the tool. Any
/// worker may use it, and copies share their processes.
class Subject {
 public:
  using Function = std::function<std::string(std::string_view)>;

  Subject(Launch launch, Limits limits);
  /// No limit applies to a function, and it cannot be cancelled.
  explicit Subject(Function function);

  Run run(const Job& job) const;

  const Launch& launch() const;
  const Limits& limits() const;
  /// Whether runs that are not fresh go through a fork server.
  bool has_fast_path() const;
  void give_up_fast_path() const;
  /// Ends its idle servers. No worker may be using it.
  void rest() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// Runs a tool such as a compiler once, in the current folder and under generous limits.
Run run_tool(std::vector<std::string> command, std::string_view input = {});

}  // namespace lockstep
