#include "judge/problem.hpp"

namespace lockstep {

std::vector<Program> Problem::helpers() const {
  std::vector<Program> all = inputs->helpers();
  std::ranges::copy(trial->helpers(), std::back_inserter(all));
  return all;
}

int Problem::cheap_runs() const {
  int runs = Budget::cheap_runs;
  for (const Program& helper : helpers()) runs = std::min(runs, helper.cheap_runs());
  return runs;
}

void Problem::check_samples(const Deadline& deadline) const {
  for (TestCase sample : samples) {
    inputs->admit(sample.text, sample.origin, deadline);
    if (sample.answer) trial->audit(sample, nullptr, deadline);
  }
}

}  // namespace lockstep
