#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace lockstep {

using Words = std::vector<std::string>;

/// Splits as a shell would. Nothing if it takes a real shell: pipes, variables, open quotes.
std::optional<Words> split_words(std::string_view line);

/// The words as a line that a shell splits back into them.
std::string shell_line(const Words& words);

/// Where an executable is, looking in PATH if `name` has no slash.
std::optional<fs::path> find_executable(const std::string& name);

/// The same, but throws an Error that says what it was needed for.
fs::path require_executable(const std::string& name, std::string_view purpose);

/// Empty if it is not set.
std::string environment_variable(const char* name);

Words operator+(Words left, const Words& right);

}  // namespace lockstep
