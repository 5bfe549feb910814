// A parsed .fmt file: a tree of constructs, and a table of what they know about each symbol.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gen/format/construct.hpp"
#include "gen/format/expression.hpp"

namespace lockstep::gen {

/// A condition that narrows a field's interval before its value is drawn.
struct Constraint {
  Expr condition;
  /// Counters hold the values that the condition will see from this symbol on.
  SymbolId counters_settled_from = no_symbol;
  /// The start of the format's line that asks for it.
  std::size_t offset = 0;
};

/// One line's contribution to an aggregate, made each time `anchor` gets its value.
struct Feed {
  SymbolId aggregate = no_symbol;
  SymbolId anchor = no_symbol;
  /// Made for each element of the anchor, not once for the whole of it.
  bool per_element = false;
  std::vector<Expr> arguments;
  /// The loops between the aggregate's scope and the anchor, outermost first.
  std::vector<SymbolId> loops;
};

/// Anything with a value: it has cells in a case, or a slot in expressions, or a pattern in
/// recipes.
struct Symbol {
  enum class Kind : std::uint8_t {
    number,    ///< An integer or real field.
    token,     ///< One of a set of tokens, as its rank.
    sequence,  ///< A list or a string: a loop with one cell for each element.
    loop,      ///< A loop whose repetitions open with a marker cell.
    choice,    ///< A run of `case` lines.
    knob,      ///< No cells, only a pattern: a tree's shape, say.
    counter,
    sum,
    min,
    max,
    distinct,
  };

  SymbolId id = no_symbol;
  Kind kind = Kind::number;
  std::string name;
  /// The name with its case's tag, as in "2.x"; otherwise the name.
  std::string full_name;
  std::size_t offset = 0;
  const Construct* owner = nullptr;

  /// Holds every value that it, or each of its elements, can mean in an expression.
  Interval range = Interval::everything();
  Expr::Type type = Expr::Type::number;
  int digits = 0;

  /// The innermost loop around it. A sequence is its own.
  SymbolId loop = no_symbol;
  /// The tag of the `case` line that it is on.
  SymbolId tag = no_symbol;
  /// For a loop, a choice or a tag, the last symbol inside; otherwise itself.
  SymbolId last = no_symbol;
  /// For a loop or a sequence, how many times it goes round.
  Expr count;
  /// `count` in terms of one size field, if it can be put so.
  std::optional<Affine> governor;

  /// It counts a loop or bounds the fields of one. Sizes are what recipes scale and what
  /// shrinking lowers first.
  bool is_size = false;
  /// The fields and counters that its upper bound depends on, directly or not.
  std::vector<SymbolId> bounded_by;
  /// For a field that may be a position, the number of the first: 0 or 1.
  std::optional<int> base;
  /// Its lower bound is another field of its line, as r's in `l:[1, n] r:[l, n]`.
  bool ends_range = false;
  /// Its lower bound is a counter, as in a sorted column.
  bool climbs = false;
  /// If it climbs, how far above the counter its lower bound is.
  Value least_step = 0;
  /// For the position of an insertion or removal: the counter that its line steps, and by what.
  std::optional<Affine> steps;

  /// Its draws are the parents of a tree.
  bool is_shape = false;
  /// It is a vertex on a line of a `tree` or a `graph`.
  bool is_edge_end = false;
  /// Its cells hold ranks in a set of tokens, not numbers.
  bool holds_ranks = false;
  /// How many tokens that set has.
  Value token_count = 0;
  /// `--set` can narrow it.
  bool narrowable = false;
  /// A `where` or `require` looks at it, so it is worth changing when that fails.
  bool in_condition = false;
  /// Its construct has already chosen a legal value.
  bool pinned = false;
  /// An expression looks at its elements or its length, so they are kept.
  bool keeps_elements = false;
  /// For `distinct`: a repeat is illegal on the spot.
  bool enforced = false;
  std::vector<Constraint> constraints;
  /// For a field, what it feeds; for an aggregate, what feeds it.
  std::vector<Feed> feeds;
  /// The aggregates that start afresh when this loop starts.
  std::vector<SymbolId> resets;

  bool is_aggregate() const { return kind >= Kind::sum; }
  bool is_field() const { return kind <= Kind::sequence; }
  /// A string, whose cells hold ranks in its alphabet.
  bool is_string() const {
    return kind == Kind::sequence && type == Expr::Type::text && !holds_ranks;
  }
  bool is_tag() const { return tag == id; }
  bool encloses(SymbolId other) const { return id <= other && other <= last; }
};

struct Format {
  std::string name;
  std::string text;
  std::vector<Symbol> symbols;
  std::unique_ptr<Construct> root;

  const Symbol& operator[](SymbolId id) const { return symbols[id]; }

  /// The size fields, in order.
  std::vector<const Symbol*> sizes() const;
  /// The tags of one choice, or of all.
  std::vector<const Symbol*> tags(SymbolId choice = no_symbol) const;
  /// Whether a size bounds the symbol, as n does a position.
  bool scales_with_size(const Symbol& symbol) const;

  /// The sum of a case's sizes: "n plus operations".
  Wide size_of(const Case& input) const;
  /// One past the last cell of the repetition, or the line of a `case`, that opens at `at`.
  std::size_t end_of(std::span<const Cell> input, std::size_t at) const;

  /// `cause`, with the line of the format that holds `offset`.
  std::string message_at(std::size_t offset, std::string_view cause) const;
};

}  // namespace lockstep::gen
