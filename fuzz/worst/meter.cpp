#include "fuzz/worst/meter.hpp"

#include "gen/recipe/sizes.hpp"

namespace lockstep {

Meter::Meter(const Context& context, const Program& program)
    : context_(context),
      traced_(program.runner(Build::traced)),
      runner_(traced_ != nullptr ? *traced_ : program.plain()) {
  std::optional<Seconds> least;
  for (int run = 0; run < 3 && !counts_blocks(); ++run) {
    if (const auto cost = measure({}, 2, run)) least = std::min(least.value_or(forever), cost->cpu);
  }
  startup_ = least.value_or(startup_);
}

gen::Value fitting_scale(const gen::Format& format, const gen::Recipe& recipe, gen::Value scale) {
  const double cells = 10 * static_cast<double>(scale) + 1000;
  scale = std::min(scale, gen::largest_size(format));
  while (scale > 16 && gen::estimated_cells(format, gen::at_scale(format, recipe, scale)) > cells)
    scale -= scale / 4;
  return scale;
}

std::optional<Cost> Meter::measure(const gen::Recipe& recipe, gen::Value scale, std::uint64_t seed,
                                   Seconds time) {
  auto test = context_.inputs().draw(gen::at_scale(context_.problem.format(), recipe, scale), seed,
                                     context_.stop);
  if (!test) return std::nullopt;
  const Run run =
      runner_.run({.input = test->text, .time = time + startup_, .deadline = context_.stop});
  ++runs_;
  if (!run.succeeded() && run.end != Run::End::out_of_time) {
    const std::scoped_lock lock(mutex_);
    if (!crash_) crash_ = std::move(test);
    return std::nullopt;
  }
  Cost cost{.cpu = std::max(run.cpu - startup_, Budget::least_cpu_time),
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

std::optional<TestCase> Meter::take_crash() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(crash_, std::nullopt);
}

}  // namespace lockstep
