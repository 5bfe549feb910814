#include "suite/work.hpp"

#include "gen/recipe/sizes.hpp"

namespace lockstep {

double work_of(const Run& run) {
  constexpr std::size_t coarse_bytes = 8 * mebibyte;
  constexpr std::size_t work_to_clear_them = 15'000'000;
  constexpr std::size_t work_to_print_a_byte = 20;
  const std::size_t uncounted =
      run.peak_bytes / coarse_bytes * work_to_clear_them + run.output.size() * work_to_print_a_byte;
  auto work = static_cast<double>(uncounted);
  for (const auto [count, address] : run.trace->blocks) work += count;
  return work;
}

double work_on(const Context& context, const Program& program, const TestCase& test) {
  const Runner* const traced = program.runner(Build::traced);
  if (traced == nullptr) return 0;
  return work_of(
      traced->run({.input = test.text, .time = Budget::diagnosis_time, .deadline = context.stop}));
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
