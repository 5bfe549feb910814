// The brute forces that say what is right: O(n) per operation, and no code shared with solvers/.
// Each answers a legal input in canonical text. Anything else is undefined behaviour.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::reference {

std::string solve_array(std::string_view input);
std::string solve_bookcase(std::string_view input);
std::string solve_bubble(std::string_view input);

/// One pass of `bubble`, as a bubble-sort sweep from right to left. The problem's own definition
/// gives the same result, but takes O(n²) on sorted input.
void bubble_pass(std::vector<int>& values);

}  // namespace lockstep::reference
