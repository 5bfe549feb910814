#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// A test as somebody stored it.
struct StoredTest {
  std::string name;
  /// With its answer, if it has one. Throws IllegalInput.
  std::function<TestCase()> load;
  /// Empty if it is not told which.
  std::string subtask;
  bool is_sample = false;
  /// Empty if a command prints it.
  fs::path file;
};

/// A legal test. Its texts are in files, as sixty large ones outgrow memory.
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
  /// It must not make way for another: the user gave it, or it is the first to reject a mutant.
  bool is_needed = false;

  TestCase load() const;
};

/// Each subtask's tests.
using Groups = std::vector<std::vector<Candidate>>;

/// Keeps candidates' texts for as long as it lives. Any worker may use it.
class Shelf {
 public:
  explicit Shelf(const fs::path& parent) : folder_(parent) {}

  /// `format` may be null.
  Candidate put(const gen::Format* format, std::string kind, TestCase test);

 private:
  ScratchFolder folder_;
  std::atomic<int> files_ = 0;
};

/// The constant bounds and the operations that none of the candidates reaches.
std::vector<std::string> unreached_bounds(const gen::Format& format,
                                          const std::vector<const Candidate*>& candidates);
/// Whether `test`, which may be in the groups, reaches one that no other test there does.
bool alone_reaches_a_bound(const gen::Format& format, const Groups& groups, const Candidate& test);

}  // namespace lockstep
