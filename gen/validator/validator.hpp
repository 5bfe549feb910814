#pragma once

#include <string>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// A C++17 program, in one file, that checks its standard input as `read_strictly` would. It exits
/// with 42 if the input is legal, and otherwise with 43 and the line and cause on standard error.
std::string validator_source(const Format& format);

}  // namespace lockstep::gen
