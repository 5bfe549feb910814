// Settings in TOML.
#pragma once

#include "cli/problem_folder.hpp"

namespace lockstep::cli {

inline constexpr const char* settings_file = "problem.toml";

/// Adds what the user wants of every problem's programs: lockstep/config.toml in $XDG_CONFIG_HOME,
/// or else in ~/.config.
void apply_user_file(Settings& settings);

void apply_problem_file(const ProblemFolder& folder, Settings& settings);

}  // namespace lockstep::cli
