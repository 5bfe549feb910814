#pragma once

#include "judge/context.hpp"
#include "judge/finding.hpp"

namespace lockstep {

/// One problem's saved findings. An input is named for its content, so none is ever overwritten.
class Store {
 public:
  /// Two problems may come to share a folder. An answer is saved with `problem`, which tells them
  /// apart, and is loaded only for that one.
  explicit Store(fs::path folder, std::string problem = "")
      : folder_(std::move(folder)), problem_(std::move(problem)) {}

  /// The saved inputs that are legal for the problem as it is now, with their answers, shortest
  /// first.
  std::vector<TestCase> load(const Context& context) const;

  /// Writes `LABEL-HASH.in`, and the answer, if it is known, beside it as `.ans`.
  fs::path save(std::string_view label, const TestCase& test) const;
  /// The store of another folder beside this one.
  Store sibling(const std::string& name) const { return Store(folder_.parent_path() / name); }
  /// Undoes a `save`.
  static void remove(const fs::path& input);
  fs::path path_for(std::string_view label, const TestCase& test) const;

 private:
  fs::path folder_;
  std::string problem_;
};

/// Where one finding is kept. It is saved before it is shrunk, so that a kill loses nothing, and
/// each later save replaces that one.
class FindingFile {
 public:
  /// With a null store, nothing is saved.
  FindingFile(const Store* store, const Program& program, Progress& progress)
      : store_(store), program_(program), progress_(progress) {}

  /// A finding that cannot be saved is still worth showing, so that is only a warning, and an empty
  /// path.
  fs::path save(Verdict verdict, const TestCase& test);

 private:
  const Store* store_;
  const Program& program_;
  Progress& progress_;
  /// Empty if an earlier run had saved the same.
  fs::path own_file_;
};

/// Whether a judge's file has changed since this one. Whoever mends a reference expects it to be
/// heard.
bool predates_the_judges(const fs::path& answer, const Context& context);

/// A program's name, fit to be part of a file name.
std::string file_label(const Program& program);

}  // namespace lockstep
