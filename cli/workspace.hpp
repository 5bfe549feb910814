#pragma once

#include "cli/command.hpp"
#include "cli/problem_folder.hpp"
#include "cli/report/terminal.hpp"
#include "judge/oracle.hpp"

namespace lockstep::cli {

/// A command line, with what its problem's folder adds.
struct Setup {
  explicit Setup(Invocation given);

  Invocation invocation;
  std::optional<ProblemFolder> folder;
  Settings settings;
};

/// The problem and the programs that a setup names, wired together. Nothing is compiled until it is
/// needed.
class Workspace {
 public:
  explicit Workspace(Setup setup, std::stop_token stop = {});

  const Invocation& invocation() const { return setup_.invocation; }
  const Settings& settings() const { return setup_.settings; }
  const std::optional<ProblemFolder>& folder() const { return setup_.folder; }
  bool is_built_in() const { return folder() && folder()->is_built_in(); }
  Terminal& terminal() { return terminal_; }

  const std::string& name() const { return name_; }
  const InputSpace& inputs() const { return *problem_.inputs; }
  const Judges& judges() const { return judges_; }
  const Problem& problem() const { return problem_; }
  /// With a trial that has seen nothing yet, and in which the program is not its own judge.
  Problem problem_for(const Program& program) const;
  Context context(const Problem& problem);

  /// Throws an Error that says how to give one, if there is none.
  const gen::Format& format() const;
  /// The format, or another from the problem's folder, with exactly these narrowings.
  std::shared_ptr<const gen::Format> parse_format(
      const std::map<std::string, std::string>& narrowings,
      const std::string& other_file = {}) const;

  /// The problem's inputs, if every validator is given these arguments.
  InputSpacePtr inputs_with(const Words& validator_arguments);

  std::uint64_t seed() const { return seed_; }
  /// This problem's own folder under -o, for "findings", "corpus" or "worst".
  fs::path folder_for(std::string_view kind) const;

  /// Under the problem's limits.
  Program program(const Named& name) { return make_program(name, program_settings()); }
  RunSettings program_settings() const;
  Program make_program(const Named& name, RunSettings run);
  /// Under the helpers' limits.
  Helper helper(std::string role, const Named& name, RunSettings run = {});
  /// Compiles them and the problem's helpers.
  void build(const std::vector<Program>& programs);

 private:
  std::shared_ptr<Trial> trial_by(Judges judges) const;
  void load_judges();
  void link_solvers();
  void load_samples();
  void load_recipes();

  Setup setup_;
  std::stop_token stop_;
  std::uint64_t seed_;
  std::string name_;
  Terminal terminal_;
  std::optional<Toolchain> toolchain_;
  std::optional<Helper> interactor_;
  Judges judges_;
  /// For a built-in problem: the treap, which sets the time limit and judges `fast`.
  std::optional<Helper> second_solver_;
  std::shared_ptr<TimeLimit> time_limit_;
  Problem problem_;
};

/// A built-in solver, linked in. Its input must be canonical and legal.
Program linked_solver(const std::string& problem, const std::string& solver);

}  // namespace lockstep::cli
