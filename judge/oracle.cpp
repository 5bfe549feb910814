#include "judge/oracle.hpp"

#include "base/hash.hpp"
#include "judge/helpers.hpp"

namespace lockstep {
namespace {

/// On small inputs, the trusted program is cross-checked on one in this many.
constexpr int cross_check_odds = 4;

/// Whether what is too slow on `slow` is likely to be so on `other`.
bool is_no_easier(const Extent& other, const Extent& slow) {
  // With sizes this small, it may be the values that cost the time.
  constexpr double tiny = 16;
  if (slow.total <= tiny && other.magnitude < slow.magnitude / 4) return false;
  return std::ranges::equal(other.sizes, slow.sizes, [](gen::Value size, gen::Value limit) {
    return size >= limit - limit / 3;
  });
}

bool is_unaffordable(const Run& run) {
  return run.end == Run::End::out_of_time || run.end == Run::End::too_much_output ||
         ran_out_of_memory(run);
}

bool did_not_crash(const Run& run) { return run.succeeded() || is_unaffordable(run); }

std::string hint_for_crash(const Problem& problem, const Test& test) {
  constexpr double tiny = 8;
  const std::string size = describe(problem.format.get(), test.extent);
  if (problem.format && test.extent.total <= tiny && test.extent.magnitude <= 1000) {
    return fmt::format("the input has only {}; does {} describe what the reference reads?", size,
                       problem.format->name);
  }
  return fmt::format("the input has {}; if that is more than the reference can hold, {}", size,
                     problem.generator ? "make the generator's cases smaller"
                                       : "narrow the format with --set NAME=LOW..HIGH");
}

}  // namespace

bool ran_out_of_memory(const Run& run) {
  const auto says = [&](std::string_view words) {
    return run.errors.find(words) != std::string::npos;
  };
  return run.end == Run::End::out_of_memory ||
         (!run.succeeded() &&
          (says("std::bad_alloc") || says("MemoryError") || says("memory allocation of ")));
}

void Oracle::answer(Test& test, Seconds patience, const std::function<bool()>& is_cancelled) {
  if (test.answer) return;
  test.answer = ask_reference(test, patience, is_cancelled);
  test.is_answered_by_reference = test.answer.has_value();
  if (!problem_.trusted) return;
  if (!test.answer) {
    test.answer = ask_trusted(test, is_cancelled);
  } else if (cross_checks_ < 100 || !test.is_small() ||
             hash_of(test.text) % cross_check_odds == 0) {
    const auto second = ask_trusted(test, is_cancelled);
    if (!second) return;
    if (const auto difference = objection(test, *second)) {
      throw BrokenHelper(
          fmt::format("the trusted program {} disagrees with the reference {}: {}",
                      problem_.trusted->name(), problem_.reference->name(), *difference),
          test.text);
    }
    ++cross_checks_;
  }
}

std::optional<std::string> Oracle::objection(const Test& test, std::string_view output) const {
  if (problem_.checker) return checker_objection(problem_, test.text, output, *test.answer);
  const auto difference = compare(*test.answer, output, problem_.comparison);
  return difference ? std::optional(describe(*difference, *test.answer, output)) : std::nullopt;
}

bool Oracle::is_affordable(const Extent& extent, Seconds patience) {
  if (problem_.reference_steps) {
    double steps = 1;
    for (const gen::Value size : extent.sizes) steps *= static_cast<double>(size);
    return steps <= *problem_.reference_steps;
  }
  const std::scoped_lock lock(mutex_);
  return std::ranges::none_of(timeouts_, [&](const Timeout& timeout) {
    return patience < 3 * timeout.patience && is_no_easier(extent, timeout.extent);
  });
}

std::optional<std::string> Oracle::ask_reference(const Test& test, Seconds patience,
                                                 const std::function<bool()>& is_cancelled) {
  if (!problem_.reference) return std::nullopt;
  // With a trusted program at hand, waiting buys only one more cross-check.
  if (problem_.trusted && !test.is_small()) patience = std::min(patience, Seconds(0.4));
  if (!is_affordable(test.extent, patience)) return std::nullopt;
  const Program& reference = *problem_.reference;
  const Seconds overhead(overhead_seconds_);
  // Until it has answered once, nobody knows how long it takes merely to start.
  const bool may_be_starting = overhead == Seconds::zero() && test.extent.total <= 100;
  const Seconds time = patience * std::min(reference.allowance(), 3.0) +
                       (may_be_starting ? Seconds(1.5) : 2 * overhead);
  Run run = run_helper(reference, {.input = test.text, .time = time, .is_cancelled = is_cancelled},
                       did_not_crash);
  if (run.succeeded()) {
    if (overhead == Seconds::zero() || run.cpu < overhead)
      overhead_seconds_ = run.cpu.count() + 1e-6;
    return std::move(run.output);
  }
  if (is_unaffordable(run)) {
    const std::scoped_lock lock(mutex_);
    timeouts_.push_back({test.extent, patience});
  } else if (run.end != Run::End::cancelled) {
    fail_helper("reference", reference, run, test.text, hint_for_crash(problem_, test));
  }
  return std::nullopt;
}

std::optional<std::string> Oracle::ask_trusted(const Test& test,
                                               const std::function<bool()>& is_cancelled) const {
  Run run = run_helper(*problem_.trusted, {.input = test.text, .is_cancelled = is_cancelled},
                       did_not_crash);
  if (run.succeeded()) return std::move(run.output);
  if (run.end == Run::End::cancelled || run.end == Run::End::out_of_time) return std::nullopt;
  fail_helper("trusted program", *problem_.trusted, run, test.text);
}

}  // namespace lockstep
