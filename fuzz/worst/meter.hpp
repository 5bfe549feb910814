#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// What one run cost.
struct Cost {
  /// Executed blocks for a traced program; otherwise CPU microseconds beyond starting up.
  double work = 0;
  Seconds cpu{};
  std::size_t peak_bytes = 0;
  std::size_t stack_bytes = 0;
  /// How often each block ran, by address.
  std::map<std::uint32_t, double> blocks;
  bool was_cut_short = false;
};

/// The largest scale, up to `scale`, at which a full-size recipe has about that many cells.
gen::Value fitting_scale(const gen::Format& format, const gen::Recipe& recipe, gen::Value scale);

/// Measures a program on recipes. Blocks are counted where possible: they are the same on every
/// run, and show a growth long before the clock does. Any worker may use it.
class Meter {
 public:
  /// Requires inputs that follow recipes.
  Meter(const Context& context, const Program& program);

  bool counts_blocks() const { return traced_ != nullptr; }
  std::uint64_t runs() const { return runs_; }

  /// Nothing if the validator rejects the input, or the program crashes on it.
  std::optional<Cost> measure(const gen::Recipe& recipe, gen::Value scale, std::uint64_t seed,
                              Seconds time = Budget::measuring_time);

  /// The first input that the program crashed on.
  std::optional<TestCase> take_crash();

 private:
  const Context& context_;
  const Runner* traced_;
  const Runner& runner_;
  Seconds startup_{};
  std::atomic<std::uint64_t> runs_ = 0;
  std::mutex mutex_;
  std::optional<TestCase> crash_;
};

}  // namespace lockstep
