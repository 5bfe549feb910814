#pragma once

#include "cli/options.hpp"
#include "cli/problem_folder.hpp"
#include "cli/report/terminal.hpp"
#include "fuzz/stress/investigation.hpp"

namespace lockstep::cli {

/// A command line, parsed but not yet understood.
struct Invocation {
  std::string command;
  std::string problem;
  Flags flags;
  Words programs;
  Words inputs;
  bool all = false;
  bool strict = false;
  bool keep_all = false;
  std::string strategy = "random";
  std::string solver = "fast";
  std::string judge = "plain";
  std::string folder;
};

/// The problem and the settings that an invocation names, wired together. Nothing is compiled
/// until it is needed.
class Workspace {
 public:
  explicit Workspace(const Invocation& invocation);

  const Invocation& invocation() const { return invocation_; }
  const Settings& settings() const { return settings_; }
  const std::optional<ProblemFolder>& folder() const { return folder_; }
  bool is_built_in() const { return folder_ && folder_->is_built_in(); }
  const Problem& problem() const { return problem_; }
  Terminal& terminal() { return terminal_; }

  /// Throws an Error that says how to give one, if there is none.
  const gen::Format& format() const;
  /// The format, or another from the problem's folder, with exactly these narrowings.
  std::shared_ptr<const gen::Format> parse_format(
      const std::map<std::string, std::string>& narrowings,
      const std::string& other_file = {}) const;

  std::uint64_t seed() const { return seed_; }
  int workers() const;
  /// Where findings go. To `suite`, -o means the suite's own folder instead.
  fs::path out() const;
  /// This problem's own folder under `out`, for "findings", "corpus" or "worst".
  fs::path folder_for(std::string_view kind) const;

  Program program(const Named& name);
  /// Compiles them and the problem's helpers, and checks the samples.
  void prepare(const std::vector<Program>& programs);

 private:
  Program make_program(const Named& name, RunSettings run);
  Program helper(const Named& name, RunSettings run);
  void link_solvers();
  void load_samples();
  void load_recipes();

  Invocation invocation_;
  std::optional<ProblemFolder> folder_;
  Settings settings_;
  std::uint64_t seed_;
  Terminal terminal_;
  std::optional<Toolchain> toolchain_;
  Problem problem_;
};

/// A built-in solver, linked in. `input` must be canonical and legal.
Program linked_solver(const std::string& problem, const std::string& solver);

}  // namespace lockstep::cli
