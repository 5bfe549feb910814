// The shrinker's moves. Each carries on after a gain; only `shrink` repeats them.
#pragma once

#include "fuzz/shrink/shrinker.hpp"

namespace lockstep {

/// Whether its cells are quantities that a pass may add to or shift: neither sizes nor ranks.
inline bool holds_quantities(const gen::Symbol& symbol) {
  return symbol.is_field() && !symbol.is_size && !symbol.holds_ranks();
}

/// Runs every pass until none helps. `recipe`, if any, made the first input from `seed`. Returns
/// whether every smaller input was tried.
bool shrink(Shrinker& shrinker, const std::optional<gen::Recipe>& recipe = {},
            std::uint64_t seed = 0);

/// Makes the input again at lower sizes. A degenerate tree of 262000 nodes loses its shape when
/// operations are cut out at random, but the recipe that built it builds one at any size.
void shrink_recipe(Shrinker& shrinker, gen::Recipe recipe, std::uint64_t seed);

/// Cuts as much as it can off either end of what each size counts. This alone finds n = 65536 for
/// an overflow, in a logarithmic number of tries.
void cut_ends(Shrinker& shrinker);

/// Erases runs of what each size counts, from long runs down to single things, renumbering what
/// follows. Lowering n alone gets stuck on "n = 9; reverse 7 9; get 8".
void erase_runs(Shrinker& shrinker);

/// Erases runs, and gives their values to what is left. Where a total causes the failure, no value
/// can go unless another grows.
void merge_runs(Shrinker& shrinker);

/// Moves values towards 0: whole columns first, and then one at a time.
void lower_values(Shrinker& shrinker);

/// Lowers equal values, and neighbours, at once. In "insert 70; erase 70" neither can move alone.
void move_together(Shrinker& shrinker);

/// Offers what each construct suggests, such as swapping two operations.
void simplify_constructs(Shrinker& shrinker);

/// Tries every smaller input if there are few. Returns whether that left none untried.
bool enumerate_below(Shrinker& shrinker);

/// Wanders among failing inputs in search of a smaller one. It finds the two operations that do
/// the work of three, which no deletion or lowering leads to.
void search_below(Shrinker& shrinker);

}  // namespace lockstep
