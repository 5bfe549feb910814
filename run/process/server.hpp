#pragma once

#include <optional>

#include "run/process/standard_io.hpp"
#include "run/process/warden.hpp"

namespace lockstep {

/// The tool's end of the process that forks one program again and again, for one thread. No process
/// outlives it. Throws std::system_error if the machine refuses something.
class Server {
 public:
  /// With `program_serves`, the program's own fork server does the runs for as long as it works.
  Server(Launch launch, Limits limits, bool program_serves);

  Run run(const Job& job);

 private:
  friend class Execution;

  void start();
  void age_by(Seconds time);

  Launch launch_;
  Limits limits_;
  bool program_serves_;
  MemoryFile input_;
  MemoryFile output_;
  ErrorPipe errors_;
  std::optional<MemoryFile> trace_file_;
  std::shared_ptr<runtime::Trace> trace_;
  std::optional<Warden> warden_;
  /// How much more work this process gets, once its first run has shown what starting it costs.
  std::optional<Seconds> life_left_;
  double life_factor_ = Budget::first_server_life;
};

}  // namespace lockstep
