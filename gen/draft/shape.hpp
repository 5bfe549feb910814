// The lines and loops of an input, without bounds.
#pragma once

#include "gen/draft/term.hpp"

namespace lockstep::drafting {

struct Field {
  enum class Type : std::uint8_t { unknown, integer, real, text, digits };

  /// As the statement has it: x and "1" for x_1, but A and "" for A_i. It may have no name.
  std::string letter;
  std::string index;
  /// As the format will have it.
  std::string name;
  Type type = Type::unknown;
  bool is_list = false;
  /// In a kind of query that takes several lines.
  bool starts_line = false;
  /// A list with no length takes the rest of its line.
  std::optional<Term> length;
  /// For a string, how long the statement says it is.
  std::optional<Term> characters;
  /// The subscript of a list's first element.
  Number first_index = 1;
  /// The statement names it, but perhaps not as a part of the input.
  bool is_doubtful = false;
  /// Where the statement brings it in.
  std::size_t offset = 0;
  /// Its tokens in the samples.
  std::vector<std::string_view> seen;
  /// How many of them a line has at most.
  std::size_t most_seen = 0;

  bool is_text() const { return type >= Type::text; }
  bool is_numeric() const { return !is_text(); }
  bool is_one_integer() const { return !is_list && type <= Type::integer; }
};

struct Step {
  enum class Kind : std::uint8_t {
    line,
    option,  ///< One `case`. Without a tag, it stands for all that the samples have.
    open,
    close,
  };

  Kind kind = Kind::line;
  std::vector<Field> fields;
  std::string tag;
  /// A loop with no count runs until the line `until`, or to the end of the input.
  std::optional<Term> count;
  std::string until;
  /// The statement calls its rounds tests, so no rule compares them.
  bool has_tests = false;
  /// The subscript of a loop's first round.
  Number first_index = 1;
  /// In the samples.
  std::size_t most_rounds = 0;

  static Step line(std::vector<Field> fields) { return {.fields = std::move(fields)}; }
  static Step open(std::optional<Term> count) {
    return {.kind = Kind::open, .count = std::move(count)};
  }
  static Step close() { return {.kind = Kind::close}; }
  bool is_line() const { return kind == Kind::line; }
  bool is_option() const { return kind == Kind::option; }
  bool opens() const { return kind == Kind::open; }
  bool closes() const { return kind == Kind::close; }
};

/// Loops are brackets in a flat list, so that an unfinished shape is just a prefix.
using Shape = std::vector<Step>;

struct Place {
  int step = 0;
  int field = 0;

  auto operator<=>(const Place&) const = default;
};
using Places = std::vector<Place>;

inline const Field& field_at(const Shape& shape, Place place) {
  return shape[place.step].fields[place.field];
}

using Suits = std::function<bool(const Field&)>;

Places all_places(const Shape& shape);
Places places_where(const Shape& shape, const Suits& suits);
/// The fields before `place` that an expression there may use.
Places visible_from(const Shape& shape, Place place);
/// The loops that are open at a step, outermost first.
std::vector<int> loops_around(const Shape& shape, int step);
std::optional<int> innermost_loop(const Shape& shape, int step);
/// The step that closes the loop, or the shape's size.
int end_of_loop(const Shape& shape, int open);

/// Those of `places` that a variable of the statement means.
Places meant_by(const Term& variable, const Shape& shape, const Places& places);
/// The statement's term in the format's names, if it has a value at `place`.
std::optional<Term> bound_at(const Term& term, const Shape& shape, Place place);

/// Gives usual names to the fields that have none from the statement: n to a count, s to a string.
void name_anonymous_fields(Shape& shape);

}  // namespace lockstep::drafting
