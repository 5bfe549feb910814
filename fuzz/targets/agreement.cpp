#include "agreement.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "finding.hpp"

namespace lockstep::targets {
namespace {

std::string answer(const Solver& solver, std::string_view input) {
  try {
    return solver.solve(input);
  } catch (const std::logic_error& broken) {
    abort_with("{}: {}\ninput:\n{}", solver.name, broken.what(), input);
  }
}

/// The stretch of a line around byte `at`, since one line may hold a whole array.
std::string excerpt(std::string_view output, std::size_t line_start, std::size_t at) {
  constexpr std::size_t reach = 30;
  if (line_start == output.size()) return "(the output has ended)";
  const std::size_t line_end = std::min(output.find('\n', at), output.size());
  const std::size_t first = at - std::min(reach, at - line_start);
  const std::size_t last = std::min(at + reach, line_end);
  return fmt::format("{}{}{}", first > line_start ? "..." : "",
                     printable(output.substr(first, last - first)), last < line_end ? "..." : "");
}

/// Requires that the outputs differ.
std::string first_difference(std::string_view expected, std::string_view actual) {
  const std::size_t at = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  const std::string_view shared = expected.substr(0, at);
  const std::size_t last_newline = shared.rfind('\n');
  const std::size_t line_start = last_newline == std::string_view::npos ? 0 : last_newline + 1;
  return fmt::format("output line {}, column {}\n  expected: {}\n  actual:   {}",
                     std::ranges::count(shared, '\n') + 1, at - line_start + 1,
                     excerpt(expected, line_start, at), excerpt(actual, line_start, at));
}

}  // namespace

void require_agreement(std::span<const Solver> solvers, std::string_view input) {
  if (solvers.size() < 2) abort_with("a comparison needs at least two solvers");
  const std::string expected = answer(solvers.front(), input);
  for (const Solver& solver : solvers.subspan(1)) {
    const std::string actual = answer(solver, input);
    if (actual == expected) continue;
    abort_with("{} disagrees with {}\n{}\ninput:\n{}", solver.name, solvers.front().name,
               first_difference(expected, actual), input);
  }
}

}  // namespace lockstep::targets
