// A program that does not exist ends a run with code 127, which would pass for a crash. These tell
// beforehand, and say nothing where they cannot be sure.
#pragma once

#include "run/toolchain/command_line.hpp"

namespace lockstep {

/// What the shell would not find, of the programs in the pipeline that `line` starts with. Later
/// commands may rely on what the earlier ones did.
std::optional<std::string> missing_program(std::string_view line, const fs::path& home);

/// The interpreter that a script's "#!" line names, if it does not exist.
std::optional<std::string> missing_interpreter(std::string_view shebang);

}  // namespace lockstep
