#include "gen/adversary/construction.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep::gen {
namespace {

using namespace adversary;
constexpr auto slow = Construction::Aim::time;
constexpr auto wrong = Construction::Aim::answer;

/// For a construction whose parameters have to be learnt from the program.
std::vector<Recipe> only_when_aimed(const Format& /*format*/) { return {}; }

constexpr std::string_view salt_the_hash =
    "give the table a hash that is salted at random, or use a tree";
constexpr std::string_view salt_the_keys =
    "XOR the keys with a random number, or turn them into strings";
constexpr std::string_view random_base =
    "hash modulo the prime 2^61 - 1, with a base that is drawn at random on each run";
constexpr std::string_view use_dijkstra =
    "use Dijkstra's algorithm, and skip an entry of its queue that is out of date";
constexpr std::string_view exact_products =
    "use integer cross products, and decide what a product of 0 means";
constexpr std::string_view exact_roots =
    "correct the result of sqrt, log or pow with integer arithmetic";

constexpr auto table = std::to_array<Construction>({
    {"bucket-keys", slow, "keys that share a bucket of std::unordered_map", salt_the_hash,
     key_variants, bucket_keys, "c++"},
    {"low-bit-keys", slow, "keys that share their low bits, which is all that pb_ds looks at",
     salt_the_hash, key_variants, low_bit_keys, "c++"},
    {"dict-keys", slow, "keys along one probe sequence of CPython's dict", salt_the_keys,
     key_variants, dict_keys, "python"},
    {"set-keys", slow, "keys along one probe sequence of CPython's set", salt_the_keys,
     key_variants, set_keys, "python"},
    {"quicksort-killer", slow, "an order in which every pivot of a quicksort is extreme",
     "pick the pivot at random, or use the library's sort", order_variants, quicksort_killer},
    {"narrow-grid", slow, "a long grid whose distances keep improving", use_dijkstra,
     weighted_graph_variants, narrow_grid},
    {"path-and-hub", slow, "a path whose every vertex improves the distance to a hub", use_dijkstra,
     weighted_graph_variants, path_and_hub},
    {"ladder", slow, "a graph with very many paths",
     "visit each vertex once, and remember failures as well as results", ladder_variants, ladder},
    {"chain", slow, "joins that make one long chain, and queries at its far end",
     "join by size, and compress paths", chain_variants, chain},
    {"lopsided-tree", slow, "a tree on which the wrong child or centre is costly",
     "choose by the sizes of subtrees", tree_variants, lopsided_tree},
    {"winding-corridor", slow, "a maze that is one long corridor",
     "search breadth first, and do not sweep the grid until nothing changes", maze_variants,
     winding_corridor},
    {"most-divisors", slow, "numbers with the most divisors",
     "avoid work for each pair of divisors", number_variants, most_divisors},
    {"hull-points", slow, "points that are all on their convex hull",
     "do not count on the hull being small", point_variants, hull_points},
    {"convex-list", slow, "a convex or a concave list", "do not count on few candidates being left",
     list_variants, convex_list},
    {"thue-morse-words", wrong,
     "two words with one polynomial hash modulo 2^64, for every odd base", random_base,
     word_variants, thue_morse_words},
    {"colliding-words", wrong,
     "two words with one polynomial hash, for a base and a modulus in the source", random_base,
     only_when_aimed, colliding_words},
    {"pseudoprimes", wrong, "composite numbers that pass quick tests for primes",
     "use Miller and Rabin's test with the first twelve primes as bases", number_variants,
     pseudoprimes},
    {"near-squares", wrong, "large squares, cubes and triangular numbers, with their neighbours",
     exact_roots, number_variants, near_squares},
    {"exact-powers", wrong, "powers of small numbers, with their neighbours", exact_roots,
     number_variants, exact_powers},
    {"equal-values", wrong, "one special number in every field", "", only_when_aimed, equal_values},
    {"collinear-points", wrong, "points on a few lines", exact_products, point_variants,
     collinear_points},
    {"grid-points", wrong, "points on or beside a coarse grid", exact_products, point_variants,
     grid_points},
    {"near-parallel-points", wrong, "far points whose directions differ by next to nothing",
     "compare directions by integer cross products, not by angles or slopes", point_variants,
     near_parallel_points},
    {"grazing-points", wrong, "points that miss a long segment by as little as integers can",
     exact_products, point_variants, grazing_points},
    {"bare-majority", wrong, "lists in which one value has only just a majority, or only just not",
     "count the votes, or take many more samples", number_variants, bare_majority},
});

bool fits_any_numbers(const Construction& construction) {
  return std::ranges::count(
             std::array{key_variants, order_variants, list_variants, number_variants},
             construction.variants) > 0;
}

}  // namespace

std::span<const Construction> constructions() { return table; }

const Construction& construction_named(std::string_view name) {
  std::vector<std::string> known;
  for (const Construction& construction : table) {
    if (construction.name == name) return construction;
    known.emplace_back(construction.name);
  }
  fail("unknown construction `{}`{}", shortened(name), suggestion(name, known));
}

std::vector<Recipe> recipes_of(const Construction& construction, const Format& format) {
  std::vector<Recipe> recipes = construction.variants(format);
  for (Recipe& recipe : recipes) recipe.construction = construction.name;
  return recipes;
}

std::vector<Recipe> constructed_recipes(const Format& format,
                                        std::optional<Construction::Aim> aim) {
  std::multimap<std::size_t, Recipe> by_turn;
  for (const Construction& construction : table) {
    if (construction.aim != aim.value_or(construction.aim)) continue;
    const std::size_t step = fits_any_numbers(construction) ? 3 : 1;
    for (std::size_t turn = 0; Recipe & recipe : recipes_of(construction, format))
      by_turn.emplace(turn += step, std::move(recipe));
  }
  std::vector<Recipe> recipes;
  for (auto& [turn, recipe] : by_turn) recipes.push_back(std::move(recipe));
  return recipes;
}

Case realise(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  if (recipe.construction.empty()) return generate(format, recipe, seed);
  return construction_named(recipe.construction).build(format, recipe, seed);
}

}  // namespace lockstep::gen
