// Compiling a program whose version of its language nobody has stated.
#pragma once

#include <stop_token>

#include "run/process/run.hpp"
#include "run/toolchain/language.hpp"

namespace lockstep {

/// Runs the commands until one succeeds. If none does, returns the run with the fewest errors in
/// `file`: a typo in a C++23 program should not be buried under all that C++20 lacks.
std::optional<Run> try_in_turn(const std::vector<Words>& commands, const fs::path& file,
                               const std::stop_token& stop);

/// Throws the Error for a compiler's failed run, with its words.
[[noreturn]] void fail_to_compile(const Source& source, const Run& run);

}  // namespace lockstep
