#pragma once

#include "cli/settings.hpp"
#include "fuzz/stress/streams.hpp"

namespace lockstep::cli {

/// The inputs that a command line names: files, folders of them, and - for standard input.
class GivenInputs {
 public:
  /// Throws Error for a path that holds no input.
  explicit GivenInputs(const Words& paths);

  std::size_t count() const { return files_.size(); }
  /// For messages.
  std::string name(std::size_t index) const;
  std::string read(std::size_t index) const;
  /// Loading one throws Error if it is illegal. Both this and the problem must outlive the list.
  TestList as_tests(const Problem& problem) const;

 private:
  std::vector<fs::path> files_;
  /// What came from pipes and standard input, which can be read only once.
  std::map<fs::path, std::string> kept_;
};

/// Where an input's answer may be, the likeliest first.
std::array<fs::path, 2> answer_files(fs::path input);

}  // namespace lockstep::cli
