// Whole recipes, sizes included, for the regions of a format where different faults live.
#pragma once

#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {

/// A random recipe whose largest size is about `scale`. The others may be far smaller.
Recipe recipe_up_to(const Format& format, Value scale, Random& random);

/// A random recipe with one size at or beside a power of two or a round number. Successive indices
/// go through all such values.
Recipe boundary_recipe(const Format& format, const Symbol& size, std::uint64_t index,
                       Random& random);

/// A random recipe with one size at its limit and the others small, so that a brute force can
/// still answer.
Recipe lopsided_recipe(const Format& format, const Symbol& size, Random& random);

/// A random recipe with the sizes at their limits.
Recipe full_recipe(const Format& format, Random& random);

/// Gives each graph `extra` more edges than a tree has. Any more would cut its long paths short.
void thin_graphs(const Format& format, Recipe& recipe, Value extra);

enum class Aspect { first_large, even, second_large };
/// Two things may have one limit between them: a grid's sides, or a list's length and values that
/// have a bounded sum. Left alone, the first takes it all.
void share_out(const Format& format, Recipe& recipe, Aspect aspect);

/// Brings each size that another bounds, as n does m in `m:[1, n]`, down to this share of itself.
/// It splits the other in two, and work that needs both parts vanishes at either end.
void cut_inner_sizes(const Format& format, Recipe& recipe, double share);

/// The size that counts the most lines, such as q: the last one that counts an outermost loop. Null
/// unless there is another size to vary beside it.
const Symbol* length_of(const Format& format);

/// The most that a size may be, with no limit counting as a million.
Value limit_of(const Symbol& size);

/// The largest limit of any size.
Value largest_size(const Format& format);

/// A full-size recipe brought down so that no size is above `scale`, in proportion to its limit.
Recipe at_scale(const Format& format, const Recipe& recipe, Value scale);

}  // namespace lockstep::gen
