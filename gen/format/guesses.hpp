// A drafted format marks what it guessed in comments:
//   n:[1, 100]  # guessed: upper bound of n (samples: 3..8)
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gen/format/format.hpp"

namespace lockstep::gen {

inline constexpr std::string_view guess_mark = "# guessed:";

/// The guesses that `input` rests on, because it has values or letters beyond those of the samples.
/// Each is a line such as "input.fmt:1: the upper bound of n is a guess, and n is 9 here (samples:
/// 3..8)". None if the format does not accept the input.
std::vector<std::string> guesses_behind(const Format& format, std::string_view input);

}  // namespace lockstep::gen
