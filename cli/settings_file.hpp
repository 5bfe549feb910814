// Settings in TOML.
#pragma once

#include "cli/problem_folder.hpp"

namespace lockstep::cli {

inline constexpr const char* settings_file = "problem.toml";

void apply_problem_file(const ProblemFolder& folder, Settings& settings);

}  // namespace lockstep::cli
