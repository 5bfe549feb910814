#include "gen/recipe/extremes.hpp"

#include <fmt/format.h>

#include <bit>

#include "gen/recipe/sizes.hpp"

namespace lockstep::gen {
namespace {

using Kind = Pattern::Kind;

Patterns widest_ranges(const Format& format) {
  Patterns patterns;
  for (const Symbol& symbol : format.symbols) {
    if (!symbol.ends_range || symbol.is_size || !format[symbol.id - 1].is_field()) continue;
    patterns[symbol.full_name] = {Kind::highest};
    patterns.try_emplace(format[symbol.id - 1].full_name, Pattern{Kind::lowest});
  }
  return patterns;
}

/// One operation alone. A set of tags stands for two: its first and its last.
void add_alone(const Symbol& tag, const Patterns& patterns, std::string_view kind,
               std::vector<Recipe>& recipes) {
  const Recipe alone{.description = fmt::format("only operation {}, {}", tag.name, kind),
                     .patterns = patterns,
                     .phases = {{.mix = {{tag.name, 1}}}}};
  if (tag.range.width() == 1) return recipes.push_back(alone);
  for (const Kind end : {Kind::lowest, Kind::highest})
    recipes.emplace_back(alone).phases[0].patterns[tag.name] = {end};
}

/// What an extreme builds up shows only if some ordinary operations look at it afterwards.
Phase ordinary_look(const Format& format) {
  Phase look{.share = 0.005};
  for (const Symbol& symbol : format.symbols) {
    const bool is_argument =
        symbol.kind == Symbol::Kind::number && symbol.loop != no_symbol && !symbol.is_size;
    if (is_argument && (symbol.tag != no_symbol || format.scales_with_size(symbol)))
      look.patterns[symbol.full_name] = {};
  }
  return look;
}

/// The same pattern in every string.
void add_words(const Format& format, std::vector<Recipe>& recipes) {
  for (const std::string pattern : {"thue-morse", "mostly-lowest 3000", "fibonacci", "mostly-highest 8", "mostly-lowest 8"}) {
    Recipe recipe{.description = pattern + " strings"};
    for (const Symbol& symbol : format.symbols) {
      if (!symbol.is_string()) continue;
      recipe.patterns[symbol.full_name] = Pattern::parse(pattern);
      // The two halves of such a string collide if its length is a power of two.
      if (pattern != "thue-morse" || !symbol.governor) continue;
      if (const Symbol& length = format[symbol.governor->symbol]; length.is_size) {
        recipe.sizes[length.full_name] = static_cast<Value>(std::bit_floor<std::uint64_t>(limit_of(length)));
      }
    }
    if (!recipe.patterns.empty()) recipes.push_back(std::move(recipe));
  }
}

/// Solutions root a tree at its first vertex, so the labels follow the shape.
void add_trees(const Format& format, std::vector<Recipe>& recipes) {
  for (const std::string shape : {"deep", "star", "binary", "caterpillar"}) {
    Recipe recipe{.description = shape + " trees"};
    for (const Symbol& symbol : format.symbols) {
      if (symbol.is_shape) recipe.patterns[symbol.full_name] = Pattern::parse(shape);
      if (symbol.kind == Symbol::Kind::knob && symbol.name == "labels")
        recipe.patterns[symbol.full_name] = {Pattern::Kind::ascending};
    }
    if (!recipe.patterns.empty()) recipes.push_back(std::move(recipe));
  }
}

}  // namespace

std::vector<Recipe> extreme_recipes(const Format& format) {
  const Patterns widest = widest_ranges(format);
  Patterns heaviest = widest;
  heaviest["*"] = {Kind::highest};
  const Patterns longest = {{"*", {Kind::longest}}};
  const auto tags = format.tags().size() > 1 ? format.tags() : std::vector<const Symbol*>{};
  const auto has_range = [&](const Symbol* tag) {
    return std::ranges::any_of(format.symbols, [&](const Symbol& field) {
      return field.tag == tag->id && widest.contains(field.full_name);
    });
  };
  // A slow program gets through only the first few, so the likeliest to matter come first.
  std::vector<Recipe> recipes = {{.description = "uniform"}};
  for (const Symbol* tag : tags) {
    if (has_range(tag)) add_alone(*tag, heaviest, "widest ranges", recipes);
  }
  for (const Symbol* tag : tags) add_alone(*tag, longest, "longest text", recipes);
  recipes.push_back({.description = "largest values", .patterns = heaviest});
  if (tags.empty()) recipes.push_back({.description = "longest text", .patterns = longest});
  add_words(format, recipes);
  add_trees(format, recipes);
  recipes.push_back({.description = "ascending values", .patterns = {{"*", {Kind::ascending}}}});
  recipes.push_back({.description = "descending values", .patterns = {{"*", {Kind::descending}}}});
  recipes.push_back({.description = "smallest values", .patterns = {{"*", {Kind::lowest}}}});
  for (const Symbol* tag : tags) add_alone(*tag, {}, "uniform", recipes);
  if (const Phase look = ordinary_look(format); !look.patterns.empty()) {
    for (Recipe& recipe : std::span(recipes).subspan(1)) recipe.phases.push_back(look);
  }
  // A sweep leaves a splay tree as a path, which any later operation would begin to mend.
  std::vector<Recipe> sweeps;
  for (const Symbol* tag : tags) {
    if (!has_range(tag) && tag->last > tag->id)
      add_alone(*tag, {{"*", {Kind::ascending}}}, "in order", sweeps);
  }
  for (std::size_t i = 0; i < sweeps.size(); ++i)
    recipes.insert(recipes.begin() + std::min(1 + 5 * i, recipes.size()), sweeps[i]);
  return recipes;
}

}  // namespace lockstep::gen
