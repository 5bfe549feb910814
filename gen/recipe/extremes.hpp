#pragma once

#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {

/// Full-size recipes that every format deserves: uniform first, and then the largest values, the
/// longest text, each operation alone over the widest ranges, and the classic strings and trees.
std::vector<Recipe> extreme_recipes(const Format& format);

/// Each operation alone, with each of its modes, and its numbers in each plain order. The classic
/// killers of data structures are one or two of these in a row.
std::vector<Phase> single_operation_phases(const Format& format);

}  // namespace lockstep::gen
