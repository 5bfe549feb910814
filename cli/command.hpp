#pragma once

#include "cli/options.hpp"

namespace lockstep::cli {

enum ExitCode { nothing_found = 0, failure_found = 1, could_not_run = 2, was_interrupted = 130 };

/// A command line, parsed but not yet understood.
struct Invocation {
  std::string command;
  /// The settings that it gives.
  Flags flags;
  /// The command's own arguments, by Argument::name.
  Flags arguments;

  bool has(std::string_view name) const { return arguments.contains(name); }
  Words words(std::string_view name) const {
    return has(name) ? arguments.find(name)->second : Words{};
  }
  std::string word(std::string_view name, const std::string& otherwise = "") const {
    return has(name) ? words(name).back() : otherwise;
  }
};

/// One that is no setting, and so no key of problem.toml.
struct Argument {
  /// "--to" for an option, and "PROGRAM" for words that stand alone.
  std::string_view name;
  Option::Arity arity;
  std::string_view help;
  std::string_view value_name = " ";
  bool is_required = false;
};

inline constexpr Argument problem_argument{
    "-p,--problem", Option::Arity::one,
    "A built-in problem, or ./DIR (default: the current folder)", "NAME"};
inline constexpr Argument program_argument{
    "PROGRAM", Option::Arity::many, "A source file, an executable, or a quoted command line"};
inline constexpr Argument solver_argument{"--solver", Option::Arity::one,
                                          "reference, treap, splay or fast (default)", "NAME"};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Argument> arguments;
  /// The settings that its help shows, as groups and names. If it takes a problem, it accepts the
  /// others too.
  std::string_view settings;
  std::string_view examples;
  /// Returns the exit code, or throws what keeps it from its job.
  ExitCode (*run)(const Invocation&);
};

/// Runs the one of `commands` that the words name, and reports any error. Returns the exit code.
int run_command_line(const std::vector<Command>& commands, const Words& words);

}  // namespace lockstep::cli
