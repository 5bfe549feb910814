#pragma once

#include <map>
#include <string>
#include <vector>

#include "gen/recipe/pattern.hpp"

namespace lockstep::gen {

/// By field: "2.x" for that case's x, "x" for every x, "*" for every field that is not a size.
using Patterns = std::map<std::string, Pattern>;

/// A stretch of every loop.
struct Phase {
  /// Its length, relative to the other phases'.
  double share = 1;
  /// Weights of operations by tag. Empty means all alike.
  std::map<std::string, double> mix;
  /// The operations take turns, and are not drawn at random.
  bool cycle = false;
  /// How many of one operation come in a row.
  Value run = 1;
  Patterns patterns;

  bool operator==(const Phase&) const = default;
};

/// A strategy for making inputs. The default one gives uniform input at full size.
struct Recipe {
  std::string description;
  /// A size that is not named is as large as it may be.
  std::map<std::string, Value> sizes;
  /// If not 0, numbers that no size bounds stay this close to 0, and letters to the first.
  Value magnitude = 0;
  Patterns patterns;
  std::vector<Phase> phases = {Phase{}};
  /// The name of a construction that is written over the result, and what it is to be built with.
  std::string construction;
  std::vector<Value> parameters;

  Value size_of(const Symbol& size) const;
  bool operator==(const Recipe&) const = default;
};

/// About how many cells the recipe makes, not counting what `require` cuts off.
double estimated_cells(const Format& format, const Recipe& recipe);

/// The recipe with its sizes and amounts times `factor`. Those that are tiny stay as they are.
Recipe scaled(const Format& format, Recipe recipe, double factor);

/// The recipe in words: its sizes, and then a line for each phase.
std::vector<std::string> describe(const Format& format, const Recipe& recipe);

/// Reads a recipe file. Throws Error, which shows the place, also for a name that `format` lacks.
Recipe parse_recipe(const Format& format, std::string name, std::string text);
std::string to_toml(const Recipe& recipe);

}  // namespace lockstep::gen
