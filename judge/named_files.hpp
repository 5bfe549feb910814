#pragma once

#include "judge/program.hpp"

namespace lockstep {

/// "--input-file sum.in --output-file sum.out", if the source seems to open files by those names
/// and no such flag was given.
std::optional<std::string> file_flags(const Program& program);

}  // namespace lockstep
