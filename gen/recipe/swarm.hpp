// Random recipes. Uniform input averages every feature away: each recipe instead switches some
// operations off and pushes some fields to a pattern, so that rare states become common in turn.
#pragma once

#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {

/// Random phases and patterns, with amounts up to about `scale`. Sizes are left to the caller.
Recipe random_recipe(const Format& format, Value scale, Random& random);

/// One random change to a phase, a pattern or a size, which stays at most `scale`.
Recipe mutate_recipe(const Format& format, Recipe recipe, Value scale, Random& random);

/// Every recipe that one step makes plainer: a phase, an operation or a pattern fewer.
std::vector<Recipe> plainer_recipes(const Recipe& recipe);

/// Halves sizes at random until the recipe makes about `cells` or fewer.
void fit_to(const Format& format, Recipe& recipe, double cells, Random& random);

/// A phase of just the operations that make pools grow, if there are any. Where adding and removing
/// are equally likely, a pool stays nearly empty.
std::optional<Phase> filling_phase(const Format& format);

/// Makes the first vertex the root of each tree or graph, with the edges pointing away from it.
/// A shape is deep or wide only as seen from its root, and programs mostly start at that vertex.
void root_graphs(const Format& format, Recipe& recipe);

}  // namespace lockstep::gen
