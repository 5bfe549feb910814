// Inputs that no search would stumble on, since a near miss costs no more than random input: keys
// that all fall into one bucket, two words with one hash. Each is built directly, in whichever of a
// format's fields can hold it.
#pragma once

#include <span>

#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {

struct Construction {
  /// What goes wrong: a slow program needs it at full size, and a wrong one seldom does.
  enum class Aim { time, answer };

  std::string_view name;
  Aim aim;
  std::string_view summary;
  std::string_view cure;
  /// Its ways of fitting the format, as full-size recipes without its name. None if it does not
  /// fit.
  std::vector<Recipe> (*variants)(const Format& format);
  /// A legal case, whatever the recipe's parameters are.
  Case (*build)(const Format& format, const Recipe& recipe, std::uint64_t seed);
  /// If it is built against one language's library, that language.
  std::string_view language;
};

std::span<const Construction> constructions();
/// Throws Error for an unknown name.
const Construction& construction_named(std::string_view name);

/// Every variant that fits, with the constructions taking turns. Those that need some structure
/// get more of the first turns than those that fit any numbers.
std::vector<Recipe> constructed_recipes(const Format& format,
                                        std::optional<Construction::Aim> aim = {});
std::vector<Recipe> recipes_of(const Construction& construction, const Format& format);

/// The case that a recipe and a seed make, by the recipe's construction if it names one.
Case realise(const Format& format, const Recipe& recipe, std::uint64_t seed);

/// What the table's rows name.
namespace adversary {
using Variants = std::vector<Recipe>(const Format& format);
using Builder = Case(const Format& format, const Recipe& recipe, std::uint64_t seed);
Variants key_variants, order_variants, list_variants, number_variants, point_variants,
    word_variants, weighted_graph_variants, chain_variants, tree_variants, maze_variants,
    ladder_variants;
Builder bucket_keys, low_bit_keys, dict_keys, set_keys, quicksort_killer, convex_list,
    bare_majority, most_divisors, pseudoprimes, near_squares, exact_powers, equal_values,
    collinear_points, grid_points, hull_points, near_parallel_points, grazing_points,
    thue_morse_words, colliding_words, narrow_grid, path_and_hub, chain, lopsided_tree, ladder,
    winding_corridor;
}  // namespace adversary

}  // namespace lockstep::gen
