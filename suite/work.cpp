#include "suite/work.hpp"

#include "gen/recipe/sizes.hpp"

namespace lockstep {

double work_on(const Context& context, const Program& program, const TestCase& test) {
  constexpr std::size_t coarse_bytes = 8 * mebibyte;
  constexpr double work_to_clear_them = 1.5e7;
  const Runner* const traced = program.runner(Build::traced);
  if (traced == nullptr) return 0;
  const Run run =
      traced->run({.input = test.text, .time = Budget::diagnosis_time, .deadline = context.stop});
  const std::size_t memory = run.peak_bytes / coarse_bytes;
  double work = work_to_clear_them * static_cast<double>(memory);
  for (const auto [count, address] : run.trace->blocks) work += count;
  return work;
}

std::optional<TestCase> tiny_case(const Context& context) {
  return context.inputs().draw(gen::at_scale(context.problem.format(), {}, 2), context.seed,
                               context.stop);
}

std::uint64_t affordable_runs(const Context& context, const Program& program, std::uint64_t runs) {
  constexpr double cheap_work = 3e6;
  constexpr double least_share = 0.05;
  const auto tiny = tiny_case(context);
  const double work = tiny ? work_on(context, program, *tiny) : 0;
  const double share = std::max(least_share, cheap_work / std::max(work, cheap_work));
  return static_cast<std::uint64_t>(share * static_cast<double>(runs));
}

}  // namespace lockstep
