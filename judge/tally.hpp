#pragma once

#include "judge/test_case.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// What a program has been through.
struct Tally {
  std::uint64_t cases = 0;
  /// The passes, by whether a wrong output would have been noticed. Runs that only measure a cost
  /// are neither.
  std::uint64_t checked = 0;
  std::uint64_t unchecked = 0;
  /// Whether a program gave any case an answer, even an empty one.
  bool has_answers = false;
  std::uint64_t sanitized = 0;
  /// Inputs that the validator turned down; they are not among the cases.
  std::uint64_t rejected = 0;
  /// Cases by where they came from, in the order of first use.
  std::vector<std::pair<std::string, std::uint64_t>> by_stage;
  /// The largest inputs that were run, checked at all, and checked by the reference.
  std::optional<Extent> largest;
  std::optional<Extent> largest_checked;
  std::optional<Extent> largest_by_reference;
  Seconds slowest{};
  std::size_t peak_bytes = 0;
  std::size_t stack_bytes = 0;

  void count(const std::string& stage, std::uint64_t more_cases);
  /// One case, with the plain build's judgement unless another failed.
  void add(const std::string& stage, const TestCase& test, const Judgement& judgement);
};

}  // namespace lockstep
