#pragma once

#include <atomic>
#include <mutex>

#include "judge/checker.hpp"
#include "judge/input_space.hpp"

namespace lockstep {

/// Who says what is right. Any of the programs may be missing.
struct Judges {
  std::optional<Helper> reference;
  /// A linked reference cannot be stopped, so it is asked only if the product of the sizes is at
  /// most this.
  std::optional<double> reference_steps;
  std::optional<Helper> trusted;
  Checker checker;
  /// The title of a judge that was left out, because it is the program under test.
  std::string recused;

  /// Whose word counts most on an answer.
  const std::optional<Helper>& author() const { return reference ? reference : trusted; }
  std::vector<Program> programs() const;
};

/// Finds answers: the reference's while it is affordable, and beyond that the trusted program's,
/// which is held to the reference wherever both can answer. Any worker may use it. Throws
/// BrokenHelper.
class Oracle {
 public:
  enum class Effort {
    /// The trusted program is asked only where it is needed, and now and then as a cross-check.
    least,
    /// It is always asked, and its answer is kept: then the text does not depend on the clock.
    both,
  };

  Oracle(Judges judges, InputSpacePtr inputs)
      : judges_(std::move(judges)), inputs_(std::move(inputs)) {}

  const Judges& judges() const { return judges_; }
  const InputSpace& inputs() const { return *inputs_; }

  /// Gives the case its answer, if it has none and someone can find it. The reference gets about
  /// `patience`.
  void answer(TestCase& test, Effort effort, Seconds patience, const Deadline& deadline);

  /// Puts whoever gave the case's answer on trial: it must give the same again, also when
  /// sanitized, and nobody else may give another. An answer that only a fork server gives is
  /// replaced. Returns a right output: a program's if there is one, as an answer file may be no
  /// more than a hint for the checker.
  std::string audit(TestCase& test, const Deadline& deadline);

  /// Whether any answer so far was more than white space.
  bool has_spoken() const { return has_spoken_; }
  /// Whether all answers so far were one, and came without a look at standard input.
  bool ignores_its_input() const {
    return answers_ >= Budget::least_checked && !has_read_ && !has_varied_;
  }
  /// Whether there have been many answers, all alike.
  bool has_one_answer() const { return answers_ >= 10 * Budget::least_checked && !has_varied_; }
  /// For an answer that a program is to be blamed by. A brute force may give up on a large case, or
  /// catch its own exception, and still exit with 0.
  void refuse_if_given_up(const TestCase& test, const Deadline& deadline) const;

 private:
  struct Timeout {
    Extent extent;
    Seconds patience;
  };

  bool is_affordable(const Extent& extent, Seconds patience);
  std::optional<Answer> ask_reference(const TestCase& test, Seconds patience,
                                      const Deadline& deadline);
  std::optional<Answer> ask_trusted(const TestCase& test, const Deadline& deadline);
  /// Keeps count of what the judges have said.
  Answer heard(const TestCase& test, Run run, Answer::By by);
  std::optional<Objection> contrast(const TestCase& test, const Answer& answer,
                                    std::string_view other, const Deadline& deadline) const;
  void audit_author(TestCase& test, const Deadline& deadline);

  Judges judges_;
  InputSpacePtr inputs_;
  std::mutex mutex_;
  std::vector<Timeout> timeouts_;
  /// The least time that the reference has needed: its start-up and any tables.
  std::optional<Seconds> overhead_;
  std::atomic<std::uint64_t> cross_checks_ = 0;
  std::atomic<bool> has_spoken_ = false;
  std::atomic<std::uint64_t> answers_ = 0;
  std::atomic<bool> has_read_ = false;
  std::atomic<bool> has_varied_ = false;
  std::uint64_t first_answer_ = 0;
  /// The size of the largest case whose answer was more than white space.
  std::atomic<double> largest_spoken_ = 0;
};

}  // namespace lockstep
