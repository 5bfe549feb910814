#pragma once

#include "judge/problem.hpp"

namespace lockstep {

/// Hears how a long job is going. Any worker may call it. This one ignores all.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  virtual ~Progress() = default;

  /// Replaces the previous status. It may be called many times a second.
  virtual void status(const std::string& /*line*/) {}
  virtual void warn(const std::string& /*message*/) {}
};

/// What every search is given.
struct Context {
  const Problem& problem;
  Progress& progress;
  /// Requested by Ctrl-C.
  std::stop_token stop;
  std::uint64_t seed = 0;
  int workers = 1;

  const InputSpace& inputs() const { return *problem.inputs; }
  Trial& trial() const { return *problem.trial; }
};

}  // namespace lockstep
