#pragma once

#include "gen/adversary/construction.hpp"

namespace lockstep::gen {

/// Recipes for tiny cases whose values are all one special number, the likeliest to matter first:
/// the ends of the range, large primes, the program's own `constants` and their powers, and more.
std::vector<Recipe> special_value_recipes(const Format& format,
                                          const std::vector<Value>& constants);

}  // namespace lockstep::gen
