// What there is to tell of a suite that was verified.
#pragma once

#include "judge/test_case.hpp"
#include "judge/verdict.hpp"
#include "suite/mutants/mutant.hpp"
#include "suite/summary.hpp"

namespace lockstep {

/// One row of the table.
struct Check {
  enum class Section { sound, margins, strong };
  enum class Status {
    ok,
    /// Worth a look, but no proof of a fault.
    note,
    failed,
    unchecked,
  };

  Section section = Section::sound;
  std::string name;
  Status status = Status::ok;
  std::string detail;

  bool has_failed() const { return status == Status::failed; }
};

constexpr std::string_view name_of(Check::Section section) {
  return std::array{"sound", "margins", "strong"}.at(static_cast<std::size_t>(section));
}

constexpr std::string_view name_of(Check::Status status) {
  return std::array{"ok", "note", "failed", "unchecked"}.at(static_cast<std::size_t>(status));
}

/// A program that passes every test, and an input on which it fails.
struct Survivor {
  std::string program;
  /// For a mutant of that program.
  std::optional<mutants::Diff> diff;
  Verdict verdict = Verdict::wrong_answer;
  TestCase test;
  std::string sizes;
  fs::path saved;
};

struct Verification {
  std::string suite;
  std::size_t tests = 0;
  std::vector<Check> checks;
  std::vector<Survivor> survivors;
  std::optional<Hardening> mutants;
  std::optional<Seconds> suggested_limit;

  bool is_sound() const {
    return std::ranges::none_of(checks, [](const Check& check) {
      return check.section == Check::Section::sound && check.has_failed();
    });
  }
  bool has_failed() const { return std::ranges::any_of(checks, &Check::has_failed); }
};

}  // namespace lockstep
