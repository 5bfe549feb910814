#pragma once

#include "suite/planner.hpp"
#include "suite/shelf.hpp"

namespace lockstep {

/// Makes candidates whose answers have stood trial. Any worker may use it.
class TestMaker {
 public:
  /// Throws Error if a trusted program gives answers that the reference never gets to check.
  TestMaker(const Context& context, const fs::path& parent, Comparison::Mode comparison);

  /// Makes it smaller until it is legal and someone can answer it. Nothing if that never comes.
  std::optional<Candidate> make(const InputSpace& inputs, const TestPlan& plan);
  /// Nothing if it is not legal or cannot be answered.
  std::optional<TestCase> draw(const InputSpace& inputs, const gen::Recipe& recipe,
                               std::uint64_t seed) const;
  /// Takes a legal case. Nothing if it cannot be answered.
  std::optional<Candidate> adopt(std::string kind, TestCase test);

  /// How many plans had to be made smaller.
  int shortfalls() const { return shortfalls_; }

 private:
  const Context& context_;
  Comparison::Mode comparison_;
  Shelf shelf_;
  std::atomic<int> shortfalls_ = 0;
  mutable std::atomic<bool> has_timed_out_ = false;
};

}  // namespace lockstep
