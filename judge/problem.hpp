#pragma once

#include <map>

#include "base/error.hpp"
#include "judge/compare.hpp"
#include "judge/program.hpp"
#include "judge/test.hpp"

namespace lockstep {

/// How checkers and validators are called, and how they answer.
enum class Conventions { testlib, kattis };

/// All that says which inputs are legal and which outputs right. Every part may be missing.
struct Problem {
  std::string name;
  std::shared_ptr<const gen::Format> format;
  std::vector<Test> samples;
  /// Stored adversaries, by name.
  std::map<std::string, gen::Recipe> recipes;

  std::optional<Program> reference;
  /// For a reference that cannot be stopped: it is asked only if the product of the sizes is at
  /// most this.
  std::optional<double> reference_steps;
  std::optional<Program> trusted;
  /// The program whose time at full size sets the time limit. By default, the trusted one.
  std::optional<Program> yardstick;
  std::optional<Program> generator;
  std::optional<Program> checker;
  std::optional<Program> validator;
  Conventions conventions = Conventions::testlib;
  Comparison comparison;
  std::optional<Seconds> time_limit;
};

/// A reference, generator, checker or validator has failed, which proves nothing about the program
/// under test.
class BrokenHelper : public Error {
 public:
  /// `input` is what it failed on, if anything.
  BrokenHelper(const std::string& message, std::string input)
      : Error(message), input_(std::make_shared<std::string>(std::move(input))) {}

  const std::string& input() const { return *input_; }

 private:
  std::shared_ptr<const std::string> input_;
};

}  // namespace lockstep
