#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/program.hpp"
#include "run/toolchain/source_lines.hpp"

namespace lockstep {

/// The one line that says what a sanitizer or an assertion found. Nothing if `errors` has no
/// report, or only one of running out of memory.
std::optional<std::string> sanitizer_summary(std::string_view errors);

/// The user's own line that is innermost in the report's first stack trace.
std::optional<SourceLine> sanitizer_line(const Program& program, std::string_view errors);

}  // namespace lockstep
