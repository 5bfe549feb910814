#pragma once

#include "fuzz/worst/meter.hpp"

namespace lockstep {

/// Looks at what a program is, to learn which constructions are worth a run at full size. Requires
/// inputs that follow recipes.
class Probe {
 public:
  Probe(const Context& context, const Program& program);

  /// Looks on until the deadline, or until it has something. Returns full-size recipes, the most
  /// promising first.
  std::vector<gen::Recipe> look(const Deadline& deadline);
  bool is_done() const { return has_seen_tables_ && next_ == recipes_.size(); }
  Meter& meter() { return meter_; }

 private:
  /// Keys for the bucket counts that the program's tables reach at full size.
  std::vector<gen::Recipe> aim_at_tables();
  /// How many times the cost of its plain twin a construction has, at a size where that is cheap.
  double slowdown(const gen::Recipe& recipe);

  const Context& context_;
  const Program& program_;
  Meter meter_;
  std::vector<gen::Recipe> recipes_;
  std::size_t next_ = 0;
  bool has_seen_tables_ = false;
};

}  // namespace lockstep
