// What the constructions share: finding fields that can hold them, and writing over those.
#pragma once

#include "gen/adversary/construction.hpp"

namespace lockstep::gen::adversary {

using Fields = std::vector<const Symbol*>;
/// Indices of cells.
using Places = std::vector<std::size_t>;

/// Whole numbers that are no size and no end of an edge.
bool is_number(const Symbol& field);
/// Those that a size does not bound: values, as opposed to positions.
Fields quantities(const Format& format);
Fields positions(const Format& format);

/// The size that counts a loop or a sequence. Null if there is none.
const Symbol* counter_of(const Format& format, SymbolId loop);
/// The most that the recipe lets a size be.
Value room_for(const Symbol& size, const Recipe& recipe);
Value parameter(const Recipe& recipe, std::size_t index, Interval range, Value otherwise = 0);

/// Full size, and where an input holds several tests, a single one.
Recipe one_large_test(const Format& format);
/// For each operation that has one of the fields, a recipe that begins with that one alone, so that
/// what it builds up is there for the others. One more if some field belongs to no operation.
std::vector<Recipe> led_by_each_operation(const Format& format, const Fields& fields);
/// Each of the recipes with each of the first `count` numbers as one more parameter.
std::vector<Recipe> with_each_parameter(const std::vector<Recipe>& recipes, Value count);

/// The case of a recipe, to be written over.
class Canvas {
 public:
  Canvas(const Format& format, const Recipe& recipe, std::uint64_t seed);

  Random& random() { return random_; }
  const Draft& cells() const { return draft_; }
  /// A field's cells, in order.
  Places column(const Symbol& field) const;
  /// The same, cut wherever its loop starts again.
  std::vector<Places> runs(const Symbol& field) const;
  /// As near as the field's range allows.
  void set(std::size_t at, Wide value);

  /// The legal case nearest to what was written.
  Case finish();

 private:
  const Format& format_;
  Case base_;
  Draft draft_;
  Random random_;
};

}  // namespace lockstep::gen::adversary
