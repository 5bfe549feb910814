#include "fuzz/bench/gate.hpp"

namespace lockstep {
namespace {

// Each of these multiplies the cost that is allowed, where the evidence is weaker.

/// Beside a count, the clock has only to catch work inside libraries, which is not counted.
constexpr double beside_count_margin = 2;
/// Times of different runs have not shared the machine's load, and perhaps not the machine.
constexpr double other_run_margin = 2;
/// A search may have better luck with the new program than it had with the old.
constexpr double unseen_input_margin = 2;

/// How many spreads above its median the old cost may really be.
constexpr double doubtful_spreads = 3;

/// Noise only adds to a time, so even the best of the new runs must be too costly.
Change change_of(const Samples& before, const Samples& after, double allowed, double negligible) {
  const double old_cost = before.median() + doubtful_spreads * before.spread();
  return {.before = before.median(),
          .after = after.median(),
          .is_regression = after.least() > std::max(allowed * old_cost, old_cost + negligible)};
}

/// By count if there are counts, unless only the clock shows a regression.
Change change_of(const Measurement& before, const Measurement& after, double allowed,
                 bool took_turns) {
  const bool has_counts = !before.blocks.empty() && !after.blocks.empty();
  const double margin =
      (has_counts ? beside_count_margin : 1) * (took_turns ? 1 : other_run_margin);
  Change timed = change_of(before.seconds, after.seconds, allowed * margin,
                           Budget::least_regression_time.count());
  timed.was_stopped = after.verdict == Verdict::time_limit;
  if (!has_counts) return timed;
  Change by_count =
      change_of(before.blocks, after.blocks, allowed, Budget::least_regression_blocks);
  by_count.is_counted = true;
  return timed.is_regression && !by_count.is_regression ? timed : by_count;
}

/// The most time and the most blocks, which need not be on one input. A program that failed
/// anywhere has no known worst, and one that could not be counted somewhere has no worst count.
Measurement costliest(const Series& series) {
  if (!std::ranges::all_of(series.measurements, &Measurement::is_sound)) return {};
  Measurement worst;
  const auto keep_larger = [](Samples& most, const Samples& other) {
    if (most.empty() || other.median() > most.median()) most = other;
  };
  const bool has_counts =
      std::ranges::none_of(series.measurements, &Samples::empty, &Measurement::blocks);
  for (const Measurement& each : series.measurements) {
    keep_larger(worst.seconds, each.seconds);
    if (has_counts) keep_larger(worst.blocks, each.blocks);
  }
  return worst;
}

}  // namespace

std::vector<Change> changes_between(const Benchmark& then, const Series& before,
                                    const Benchmark& now, const Series& after,
                                    double max_regression) {
  const Measurement old_worst = costliest(before);
  std::vector<Change> changes;
  for (std::size_t i = 0; i < now.inputs.size(); ++i) {
    const auto seen = then.find(now.inputs[i].digest);
    const Measurement& old_one = seen ? before.measurements[*seen] : old_worst;
    const Measurement& new_one = after.measurements[i];
    if (!old_one.is_sound() || new_one.seconds.empty()) continue;
    const double allowed = (1 + max_regression) * (seen ? 1 : unseen_input_margin);
    Change& change = changes.emplace_back(change_of(old_one, new_one, allowed, &then == &now));
    change.input = now.inputs[i].name;
    change.is_worst_against_worst = !seen;
  }
  return changes;
}

}  // namespace lockstep
