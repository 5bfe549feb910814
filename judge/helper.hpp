#pragma once

#include "base/error.hpp"
#include "judge/program.hpp"

namespace lockstep {

/// How checkers and validators are called, and how they answer.
enum class Conventions { testlib, kattis };
inline constexpr int kattis_accepts = 42;
inline constexpr int kattis_rejects = 43;

/// A helper has failed, which proves nothing about the program under test.
class BrokenHelper : public Error {
 public:
  /// `input` is what it failed on, if anything.
  BrokenHelper(const std::string& message, std::string_view input)
      : Error(message), input_(std::make_shared<std::string>(input)) {}

  const std::string& input() const { return *input_; }

 private:
  std::shared_ptr<const std::string> input_;
};

/// A program whose word we take: a reference, checker, validator, generator or the like.
struct Helper {
  using IsSound = std::function<bool(const Run&)>;

  std::string role;
  Program program;
  Conventions conventions = Conventions::testlib;

  /// "the reference brute.cpp".
  std::string title() const { return fmt::format("the {} {}", role, program.name()); }

  /// Throws BrokenHelper, with `input` and the `hint`, unless the run is sound. It first gets a
  /// second chance in a fresh process, in case the fork server was to blame.
  Run run(Job job, const IsSound& is_sound, std::string_view input,
          const std::function<std::string()>& hint = {}) const;

  /// The job again, for comparing: in fresh processes first, and last on the sanitized build if
  /// that gets through it. Throws BrokenHelper for a sanitizer's report.
  std::vector<Run> rerun(Job job, const IsSound& is_sound, std::string_view input) const;

  /// Throws BrokenHelper for a run that was not sound, with its last words.
  [[noreturn]] void blame(const Run& run, std::string_view input, std::string_view hint) const;
  /// Throws BrokenHelper: its title, and then `what`.
  [[noreturn]] void blame(std::string_view what, std::string_view input) const;
};

/// Whether it exited with 0, and no thread died of an exception on the way.
bool has_answered(const Run& run);

/// Whether a checker or a validator ended as it meant to. A failed assertion is one way to say no.
bool exited_on_purpose(const Run& run);

/// Why a checker or a validator said no.
std::string reason_given(const Run& run);

/// The last few lines of what a program printed, safe to show.
std::string last_words(std::string_view errors, std::size_t lines = 8);

}  // namespace lockstep
