#include "fuzz/worst/meter.hpp"

#include "gen/recipe/sizes.hpp"
#include "judge/helpers.hpp"

namespace lockstep {

Meter::Meter(const Problem& problem, const Program& program)
    : problem_(problem),
      traced_(program.subject(Build::traced)),
      subject_(traced_ != nullptr ? *traced_ : program.plain()) {
  Seconds least(1);
  for (int run = 0; run < 3 && !counts_blocks(); ++run) {
    if (const auto cost = measure({}, 2, run, Seconds(1))) least = std::min(least, cost->cpu);
  }
  if (least < Seconds(1)) startup_ = least;
}

gen::Value Meter::fitting_scale(const gen::Recipe& recipe, gen::Value scale) const {
  const gen::Format& format = *problem_.format;
  const double cells = 10 * static_cast<double>(scale) + 1000;
  scale = std::min(scale, gen::largest_size(format));
  while (scale > 16 && gen::estimated_cells(format, gen::at_scale(format, recipe, scale)) > cells)
    scale -= scale / 4;
  return scale;
}

std::optional<Cost> Meter::measure(const gen::Recipe& recipe, gen::Value scale, std::uint64_t seed,
                                   Seconds time) {
  Test test = make_test(*problem_.format, gen::at_scale(*problem_.format, recipe, scale), seed);
  if (validator_objection(problem_, test.text)) return std::nullopt;
  const Run run = subject_.run({.input = test.text, .time = time + startup_});
  if (run.end == Run::End::cancelled) return std::nullopt;
  ++runs_;
  if (!run.succeeded() && run.end != Run::End::out_of_time) {
    const std::scoped_lock lock(mutex_);
    if (!crash_) crash_ = std::move(test);
    return std::nullopt;
  }
  Cost cost{.cpu = std::max(run.cpu - startup_, Seconds(1e-5)),
            .peak_bytes = run.peak_bytes,
            .stack_bytes = run.stack_bytes,
            .was_cut_short = !run.succeeded()};
  if (!counts_blocks()) {
    cost.work = cost.cpu.count() * 1e6;
    return cost;
  }
  for (const auto [count, address] : run.trace->blocks) {
    if (count > 0) cost.work += cost.blocks[address] = count;
  }
  return cost;
}

std::optional<Test> Meter::take_crash() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(crash_, std::nullopt);
}

}  // namespace lockstep
