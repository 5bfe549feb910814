// Two programs, each reading what the other prints.
#pragma once

#include "run/process/runner.hpp"

namespace lockstep {

class Server;

struct Partner {
  std::function<const Runner&()> runner;
  /// Its own job, given the program's.
  std::function<Job(const Job&)> job_for;
  /// Whether the program is worth waiting for, once the partner has ended so.
  std::function<bool(const Run&)> is_content;
};

/// What happened besides the program's own Run.
struct Conversation {
  /// What one side said before the other spoke.
  struct Turn {
    bool is_programs = false;
    /// Where it ends in that side's output.
    std::size_t end = 0;
  };

  Run partner;
  std::vector<Turn> turns;
  /// The partner waited for input after the program had ended, or broken a limit. Only in this case
  /// did it see the end of its input.
  bool partner_wanted_more = false;
  /// Each waited for the other, so both were stopped, and the program counts as idle.
  bool has_stalled = false;
  /// What the program printed after a stall, once its input was closed.
  std::string late_output;
};

/// Runs the job on `program`, joined to its partner on `other`.
Run converse(Server& program, const Job& job, Server& other, const Partner& partner);

}  // namespace lockstep
