#pragma once

#include "fuzz/stress/stage.hpp"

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
  /// With its answer. Throws IllegalInput.
  TestCase load(std::size_t index, const Context& context) const;
  /// Loading one throws Error if it is illegal. This and the context must
  /// outlive the stage.
  Stage as_stage(const Context& context) const;

 private:
  Paths files_;
  /// What came from pipes and standard input, which can be read only once.
  std::map<fs::path, std::string> kept_;
};

/// Where an input's answer may be, the likeliest first: 1.ans for 1.in, 01.a for 01, out1.txt for
/// in1.txt, output/1.txt for input/1.txt, and the like.
Paths answer_files(const fs::path& input);
/// The first of those that is there. Empty if none is.
fs::path answer_file_of(const fs::path& input);

}  // namespace lockstep::cli
