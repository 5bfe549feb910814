// The one table of settings. Each is a flag, and under the same name a key of problem.toml.
#pragma once

#include <span>

#include "cli/settings.hpp"

namespace lockstep::cli {

struct Option {
  enum class Group { problem, running, search, suite, output, benchmark };
  enum class Arity { flag, one, many };

  std::string_view name;
  Group group;
  Arity arity;
  std::string_view value_name;
  std::string_view help;
  /// Throws an Error that holds the cause alone. A flag's value is "true" or "false".
  void (*apply)(Settings& settings, const Named& value);
  char letter = 0;
};

std::span<const Option> options();

/// The values that the command line gave each option.
using Flags = std::map<std::string, Words, std::less<>>;

void apply_flags(const Flags& flags, Settings& settings);

/// The flags that a later run needs in order to judge as this one does.
Words judging_flags(const Flags& flags);
/// Those that it needs in order to make the same inputs.
Words input_flags(const Flags& flags);

}  // namespace lockstep::cli
