#pragma once

#include <memory>

#include "run/process/runner.hpp"
#include "run/toolchain/source_lines.hpp"

namespace lockstep {

struct RunSettings {
  Limits limits;
  bool sanitize = false;
  /// In the sanitized build.
  bool check_leaks = false;
  std::string input_file;
  std::string output_file;
  /// Added to the command line.
  Words arguments;
  bool takes_seed = false;
  /// For an interactive problem.
  std::shared_ptr<const Partner> partner;
};

/// A program with all its builds, each made when it is first needed. Any worker may use it, and
/// copies share their builds.
class Program {
 public:
  /// The toolchain must outlive it.
  Program(Toolchain& toolchain, Source source, RunSettings settings);
  /// One that needs no building.
  Program(std::string name, Runner runner);

  /// Another C or C++ source that stands in for this one, with more flags and no sanitized build.
  Program variant(std::string name, fs::path source, const Words& flags) const;

  const std::string& name() const { return source().name; }
  const Source& source() const;
  const RunSettings& settings() const;
  double allowance() const { return source().language.allowance; }

  /// Throws Error if it does not compile.
  const Runner& plain() const;
  /// Null if the language has no such build, or if it fails; `build_problems` then says why.
  const Runner* runner(Build build) const;
  /// The sanitized build, if that is switched on.
  const Runner* sanitized() const {
    return settings().sanitize ? runner(Build::sanitized) : nullptr;
  }
  std::vector<std::string> build_problems() const;

  /// Whether both name one file, or one command, with the same arguments.
  bool is_same_as(const Program& other) const;
  /// About how many tiny cases it gets through in a moment. This goes by its kind and not by the
  /// clock, so that a seed gives the same result.
  int cheap_runs() const;

  /// For C and C++: the source lines that none of the inputs reaches.
  std::vector<SourceLine> unreached_lines(std::span<const std::string> inputs,
                                          const Deadline& deadline) const;

  /// Ends its idle servers. No worker may be using it.
  void rest() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// Makes these builds of one program, `workers` at a time.
void make_builds(const Program& program, const std::vector<Build>& builds, int workers);

/// Makes the plain builds of all, and the sanitized builds of the `programs`, `workers` at a time.
void build_all(const std::vector<Program>& programs, const std::vector<Program>& helpers,
               int workers);

}  // namespace lockstep
