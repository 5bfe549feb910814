#pragma once

#include <optional>

#include "run/process/streams.hpp"
#include "run/process/time_keeper.hpp"
#include "run/process/warden.hpp"

namespace lockstep {

/// Runs one program again and again, for one thread. No process outlives it. Throws
/// std::system_error if the machine refuses something.
class Runner {
 public:
  /// With `use_server`, the launch's fork server does the runs for as long as it works.
  Runner(Launch launch, Limits limits, bool use_server);

  Run run(const Job& job);

 private:
  void start();
  /// Nothing if the server died.
  std::optional<Run> try_run(const Job& job);
  /// Waits for the reply, or returns the run that has to be stopped.
  std::optional<Run> watch(const Job& job, TimeKeeper& keeper);
  void collect_output(const Job& job, Run& run);

  Launch launch_;
  Limits limits_;
  bool use_server_;
  MemoryFile input_;
  MemoryFile output_;
  ErrorPipe errors_;
  std::optional<MemoryFile> trace_file_;
  std::shared_ptr<runtime::Trace> trace_;
  std::optional<Warden> warden_;
};

}  // namespace lockstep
