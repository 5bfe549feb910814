#pragma once

#include "judge/context.hpp"
#include "judge/finding.hpp"

namespace lockstep {

/// One problem's saved findings. An input is named for its content, so none is ever overwritten.
class Store {
 public:
  explicit Store(fs::path folder) : folder_(std::move(folder)) {}

  /// The saved inputs that are legal for the problem as it is now, with their answers, shortest
  /// first.
  std::vector<TestCase> load(const Context& context) const;

  /// Writes `LABEL-HASH.in`, and the answer, if it is known, beside it as `.ans`.
  fs::path save(std::string_view label, const TestCase& test) const;
  fs::path path_for(std::string_view label, const TestCase& test) const;

 private:
  fs::path folder_;
};

/// A program's name, fit to be part of a file name.
std::string file_label(const Program& program);

}  // namespace lockstep
