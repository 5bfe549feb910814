#pragma once

#include "gen/adversary/construction.hpp"

namespace lockstep::gen {

/// Recipes with words that collide in the hashes which a program with these `constants` may have,
/// single ones first. A wrong guess costs one small case.
std::vector<Recipe> colliding_word_recipes(const Format& format,
                                           const std::vector<Value>& constants);

}  // namespace lockstep::gen
