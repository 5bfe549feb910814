// Three processes stand behind each runner:
//
//   tool --- warden --- server --- program
//
// The server forks a program for each request on the control socket, and reports how it ended. It
// is either the program itself, stopped before its own code runs, or a launcher whose forks exec.
// The warden adopts every orphan. When the socket closes, as it does however the tool ends, the
// warden kills all that is below it. It is the tool's own executable started afresh, because a
// process inherits the peak memory of the one that forked it.
#pragma once

#include <sys/types.h>

#include <array>
#include <filesystem>

#include "run/process/descriptor.hpp"
#include "run/process/run.hpp"

namespace lockstep {

class Warden {
 public:
  struct Descriptors {
    int input;
    int output;
    int errors;
    /// -1 for none.
    int trace;
  };

  Warden(const Launch& launch, bool program_serves, const Limits& limits, Descriptors ours);
  /// Returns when every process below is dead and the private folder is gone.
  ~Warden();
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;

  pid_t id() const { return id_; }
  int control() const { return control_.get(); }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  pid_t id_ = 0;
  Descriptor control_;
  std::filesystem::path folder_;
};

}  // namespace lockstep
