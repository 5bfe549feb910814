#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::builtin {

/// A solver of the table as one C++17 file with a main(), its headers written out in order.
std::string bundle(std::string_view problem, std::string_view solver);

/// A user's program as one file: each header of the library that it includes, as <lockstep/...> or
/// "lockstep/...", is written out once, in place, without its comment lines. The rest of the text
/// stays as it is. Throws Error, with the line, for a header that the library lacks.
std::string bundle_program(std::string_view source);

/// Each header of the library, by the name that it is included under.
std::vector<std::pair<std::string, std::string>> library_files();

}  // namespace lockstep::builtin
