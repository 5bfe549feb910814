#pragma once

#include <poll.h>

#include <span>

#include "run/process/server.hpp"
#include "run/process/time_keeper.hpp"

namespace lockstep {

/// One run under way on a server. If this object goes before `finish`, so does the process.
class Execution {
 public:
  /// Pipes in place of the job's input and the server's output file.
  struct Streams {
    const Descriptor& input;
    const Descriptor& output;
  };

  /// Starts it. The job must outlive this object.
  Execution(Server& server, const Job& job, std::optional<Streams> streams = {});
  ~Execution();
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;

  /// What to poll for it, and what to do once that has returned.
  std::array<pollfd, 2> events() const;
  void attend(std::span<const pollfd, 2> events);
  bool has_ended() const { return ending_.has_value(); }

  /// As of the latest look.
  Seconds cpu() const { return keeper_.cpu(); }
  Seconds idle() const { return keeper_.idle(); }
  bool is_due() const { return keeper_.is_due(); }
  /// Stops it if it is past a limit. Waiting counts against it unless it `is_excused`. Throws
  /// Cancelled at the job's deadline.
  void look(bool is_excused = false);
  void stop();
  /// For output that went through a pipe. Stops it if that is too much.
  void count_output(std::size_t bytes);
  std::optional<bool> waits_for_input() const;

  /// Requires that it has ended. Nothing if its fork server died, and then a new try needs none.
  std::optional<Run> finish();

 private:
  void end_as(Run run);
  void stop_at(const Usage& usage);
  bool is_flooding() const;
  void apply_limits(Run& run);
  std::string written_to(const std::string& file) const;

  Server& server_;
  const Job& job_;
  Stopwatch watch_;
  TimeKeeper keeper_;
  std::size_t piped_bytes_ = 0;
  std::optional<Run> ending_;
  bool has_lost_server_ = false;
};

}  // namespace lockstep
