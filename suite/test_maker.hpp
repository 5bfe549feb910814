#pragma once

#include "judge/context.hpp"
#include "suite/planner.hpp"

namespace lockstep {

/// A legal test whose answer has stood trial. Its texts are in files, as sixty large ones outgrow
/// memory.
struct Candidate {
  std::string kind;
  /// Without those texts.
  TestCase test;
  fs::path input;
  fs::path answer;
  std::uint64_t input_hash = 0;
  std::string answer_class;
  /// The least and the greatest value of each of the problem's symbols.
  std::vector<gen::Interval> reach;
  /// One for each wrong solution, once it has been run.
  std::vector<std::optional<Verdict>> verdicts;

  TestCase load() const;
};

/// Makes candidates. Any worker may use it.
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
  ScratchFolder folder_;
  std::atomic<int> files_ = 0;
  std::atomic<int> shortfalls_ = 0;
};

/// The constant bounds and the operations that none of the candidates reaches.
std::vector<std::string> unreached_bounds(const gen::Format& format,
                                          const std::vector<const Candidate*>& candidates);

}  // namespace lockstep
