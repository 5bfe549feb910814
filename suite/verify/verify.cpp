#include "suite/verify/verify.hpp"

#include "suite/verify/inquiry.hpp"

namespace lockstep {

std::string first_few(const Words& items) {
  constexpr std::size_t most = 6;
  const auto shown = std::span(items).first(std::min(most, items.size()));
  return fmt::format("{}{}", fmt::join(shown, "\n"),
                     items.size() > most ? fmt::format("\nand {} more", items.size() - most) : "");
}

const Program* mutable_solution(const Inquiry& inquiry) {
  const Seconds time = inquiry.context.trial().time_limit().least() / Budget::right_margin;
  for (const Inquiry::Record& record : inquiry.records) {
    const Solution& solution = *record.solution;
    if (record.has_passed && solution.can_be_mutated() &&
        (!solution.may_be_slow || record.slowest <= time))
      return &solution.program;
  }
  return nullptr;
}

Verification verify(const Context& context, const VerifyRequest& request) {
  if (!request.knows_the_rules && !request.has_own_judge && request.solutions.empty())
    fail("there is nothing to check the tests by; give -p DIR, or --input-format and --ref");
  Inquiry inquiry{context, request};
  inquiry.result.tests = request.tests.size();
  check_inputs(inquiry);
  const Words disputes = settle_answers(inquiry);
  check_solutions(inquiry);
  check_answers(inquiry, disputes);
  if (!inquiry.tests.empty()) {
    for (const auto check : {check_checker, check_margins, check_reach, check_survivors})
      check(inquiry);
  }
  if (context.stop.stop_requested()) throw Cancelled();
  std::ranges::stable_sort(inquiry.result.checks, {}, [](const Check& check) {
    return std::pair(check.section, check.name.starts_with("solution "));
  });
  return std::move(inquiry.result);
}

}  // namespace lockstep
