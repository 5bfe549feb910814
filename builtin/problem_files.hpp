// The folder problems/, embedded so that an installed tool needs no data files.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::builtin {

std::vector<std::string> problem_names();

/// One problem's files, by their path in its folder. Empty if there is no such problem.
std::map<std::string, std::string> problem_files(std::string_view problem);

}  // namespace lockstep::builtin
