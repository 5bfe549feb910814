#pragma once

#include <string>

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

}  // namespace lockstep
