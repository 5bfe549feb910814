#pragma once

#include "judge/judge.hpp"
#include "suite/blueprints.hpp"

namespace lockstep {

/// A validated and answered test. Its texts are in files, as sixty large ones outgrow memory.
struct Candidate {
  std::string kind;
  /// With no text and no answer.
  Test test;
  fs::path input;
  fs::path answer;
  /// The least and the greatest value of each of the problem's symbols.
  std::vector<gen::Interval> reach;
  /// One for each wrong solution, once it has been run.
  std::vector<std::optional<Verdict>> verdicts;

  Test load() const;
};

/// Makes candidates. Any worker may use it.
class Workbench {
 public:
  /// Throws Error unless answers can be trusted: that takes a reference, and a trusted program that
  /// agrees with it.
  Workbench(Judge& judge, const fs::path& parent, std::uint64_t seed);

  /// Makes it smaller until it is legal and someone can answer it. Nothing if that never comes.
  std::optional<Candidate> make(const gen::Format& format, const Blueprint& blueprint);
  /// Nothing if it is not legal or cannot be answered.
  std::optional<Candidate> adopt(std::string kind, Test test);

  /// How many blueprints had to be made smaller.
  int shortfalls() const { return shortfalls_; }

 private:
  bool answer(Test& test);

  Judge& judge_;
  ScratchFolder folder_;
  std::atomic<int> files_ = 0;
  std::atomic<int> shortfalls_ = 0;
};

/// The constant bounds and the operations that none of the candidates reaches.
std::vector<std::string> unreached_bounds(const gen::Format& format,
                                          const std::vector<const Candidate*>& candidates);

}  // namespace lockstep
