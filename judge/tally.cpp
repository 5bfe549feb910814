#include "judge/tally.hpp"

namespace lockstep {

void Tally::count(const std::string& stage, std::uint64_t more_cases) {
  cases += more_cases;
  auto entry = std::ranges::find(by_stage, stage, &decltype(by_stage)::value_type::first);
  if (entry == by_stage.end()) entry = by_stage.insert(entry, {stage, 0});
  entry->second += more_cases;
}

void Tally::add(const std::string& stage, const TestCase& test, const Judgement& judgement) {
  count(stage, 1);
  if (!judgement.is_failure()) ++(judgement.is_checked ? checked : unchecked);
  has_answers |= test.answer && test.answer->by != Answer::By::file;
  const auto keep_larger = [&](std::optional<Extent>& extent) {
    if (!extent || extent->is_below(test.extent)) extent = test.extent;
  };
  keep_larger(largest);
  if (judgement.is_checked) keep_larger(largest_checked);
  if (judgement.is_checked && test.answer && test.answer->by == Answer::By::reference)
    keep_larger(largest_by_reference);
  if (judgement.build != Build::plain) return;
  slowest = std::max(slowest, judgement.run.cpu);
  peak_bytes = std::max(peak_bytes, judgement.run.peak_bytes);
  stack_bytes = std::max(stack_bytes, judgement.run.stack_bytes);
}

}  // namespace lockstep
