#pragma once

#include "judge/compare.hpp"
#include "judge/helper.hpp"

namespace lockstep {

struct Objection {
  std::string words;
  /// Where the outputs part, if they were compared.
  std::optional<Difference> difference;
};

/// An output, and what it is held to.
struct Submitted {
  std::string_view input;
  std::string_view output;
  /// Without one, only a checker program can say anything.
  std::optional<std::string_view> answer;
};

/// Says whether an output is as good as the answer: by the problem's checker program if it has one,
/// and otherwise by comparing them. Throws BrokenHelper.
struct Checker {
  Comparison comparison;
  std::optional<Helper> helper;

  std::optional<Objection> objection(const Submitted& submitted, const Deadline& deadline) const;

  /// Between two answers, of which either could be published. A checker may reject only what is
  /// worse than the answer, so it is asked both ways round.
  std::optional<Objection> disagreement(const Submitted& submitted, const Deadline& deadline) const;

  /// Whether the program would have noticed a damaged output. One that only prints its verdict
  /// would not, nor, with no answer, one that only compares the two files.
  bool notices_damage(const Submitted& submitted, const Deadline& deadline) const;

  /// Each puts the program on trial. It must accept an output that is known to be right,
  void audit_acceptance(const Submitted& right, const Deadline& deadline) const;
  /// and keep to its word on one that it rejected.
  void audit_rejection(const Submitted& submitted, const Deadline& deadline) const;
};

/// The arguments that a checker or an interactor is to be started with.
Words checker_arguments(Conventions conventions);
/// The job that goes with them, less the output.
Job checking_job(Conventions conventions, std::string_view input, std::string_view answer);

inline constexpr double full_score = std::numeric_limits<double>::infinity();
inline constexpr int testlib_fails = 3;
/// What the run of a checker or an interactor says: from 0 for a rejection, through testlib's
/// partial scores, to `full_score`. Nothing if it gave no verdict.
std::optional<double> score_of(Conventions conventions, const Run& run);

/// Copies of an output that keep its shape, with other digits or other letters.
std::vector<std::string> garbled(std::string_view output);

}  // namespace lockstep
