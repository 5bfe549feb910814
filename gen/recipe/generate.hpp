#pragma once

#include <optional>

#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {

/// The case that a recipe and a seed make. Throws Error, which shows the line, if after many tries
/// the format cannot be satisfied.
Case generate(const Format& format, const Recipe& recipe, std::uint64_t seed);

/// The legal case closest to `draft`, with the recipe's values where the draft has none. Gives up
/// after a few tries. Sizes that would take it past about `cell_limit` are lowered.
std::optional<Case> complete(const Format& format, std::span<const Cell> draft,
                             const Recipe& recipe, std::uint64_t seed,
                             Value cell_limit = max_cells);

}  // namespace lockstep::gen
