#pragma once

#include <string>
#include <string_view>

namespace lockstep::builtin {

/// A solver of the table as one C++17 file with a main(), its headers written out in order.
std::string bundle(std::string_view problem, std::string_view solver);

}  // namespace lockstep::builtin
