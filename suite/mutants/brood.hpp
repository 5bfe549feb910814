#pragma once

#include "judge/context.hpp"
#include "suite/mutants/mutant.hpp"

namespace lockstep::mutants {

/// Indices of a brood's mutants, in order.
using Selection = std::vector<std::size_t>;

/// The solution compiles, but not with its mutants in it.
class Unbuildable : public Error {
 public:
  using Error::Error;
};

/// The mutants of one C or C++ solution, built. They are made to stop at any index out of bounds,
/// so that what they do does not depend on what lies beyond.
class Brood {
 public:
  /// Those that do not compile are left out. Throws Unbuildable.
  Brood(const Context& context, Program solution, std::size_t most);

  const Program& solution() const { return solution_; }
  const Selection& all() const { return all_; }
  Diff diff(std::size_t mutant) const { return diff_of(mutants_[mutant], source_); }
  /// The mutant alone, for building as a judge would.
  Program as_submitted(std::size_t mutant) const { return alone(mutant, {}); }
  /// The solution with as many of these mutants as can play together. Nothing if none can.
  std::optional<Program> together(const Selection& mutants) const;

  /// For each of the `suspects` that fails on one of the cases, the first such case. Those leave
  /// `suspects`, and so do any that pass but are too slow to go on with. A case with no answer gets
  /// the solution's. Most runs play many mutants at once, at different sites.
  std::map<std::size_t, std::size_t> sift(Selection& suspects, std::vector<TestCase>& cases);

 private:
  struct Sifted {
    Selection failing;
    /// Those of them that ran out of less time than a judge would give.
    Selection cut_short;
    /// They passed apart, and failed together.
    Selection quarrelling;
  };

  Program alone(std::size_t mutant, const Words& flags) const;
  void build_schema(const std::vector<Site>& sites);
  std::vector<Selection> teams(const Selection& suspects) const;
  Verdict verdict_of(const Selection& team, TestCase& test, Seconds time) const;
  void sift_team(const Selection& team, TestCase& test, Seconds usual, Sifted& sifted) const;
  /// Its time, or nothing if the solution itself does not get through.
  std::optional<Seconds> run_original(TestCase& test) const;
  void acquit_the_merely_slow(const Selection& cut_short, const std::vector<TestCase>& cases,
                              std::map<std::size_t, std::size_t>& failures) const;

  const Context& context_;
  Program solution_;
  std::string source_;
  ScratchFolder folder_;
  std::vector<Mutant> mutants_;
  Selection all_;
  std::size_t site_count_ = 0;
  std::optional<Program> schema_;
  std::map<std::size_t, Program> own_builds_;
  /// Only mutants in one lane play together.
  std::vector<std::size_t> lanes_;
  std::size_t cases_seen_ = 0;
};

}  // namespace lockstep::mutants
