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
  enum class Per : std::uint8_t { field, element };

  SymbolId aggregate = no_symbol;
  SymbolId anchor = no_symbol;
  Per per = Per::field;
  std::vector<Expr> arguments;
  /// The loops between the aggregate's scope and the anchor, outermost first.
  std::vector<SymbolId> loops;
};

/// `sum(n)` and its like, over a list or a block's repetitions.
struct Aggregate {
  enum class Function : std::uint8_t { sum, min, max, distinct };

  Function function = Function::sum;
  std::vector<Feed> feeds;
  /// For `distinct`: a repeat is illegal on the spot.
  bool enforced = false;
  /// A `count`, which is a sum of comparisons.
  bool is_count = false;
  /// For a count of one field's values, the value, if that stays the same throughout.
  std::optional<Expr> counted;
};

/// What the format puts into a pool or a forest.
struct PoolType {
  struct Column {
    bool holds_words = false;
    int digits = 0;
    /// As in Role and Symbol, for the values that are put in.
    std::optional<int> base;
    std::vector<SymbolId> bounded_by;
  };

  /// Empty until the first use shows how many there are.
  std::vector<Column> columns;
  /// For a forest: how many vertices it has, and the symbol for the pattern of its shape.
  std::optional<Expr> vertices;
  SymbolId shape = no_symbol;

  bool is_forest() const { return vertices.has_value(); }
};

/// A `where has(...)` or `where not has(...)` that one field, in `column`, is moved to meet.
struct Membership {
  Expr has;
  std::size_t column = 0;
  bool wanted = false;
};

/// What expressions later in the format need of a symbol.
struct Uses {
  std::vector<Constraint> constraints;
  std::vector<Feed> feeds;
  /// For a loop, the aggregates that start afresh with it.
  std::vector<SymbolId> resets;
  /// A `where` or `require` looks at it, so it is worth changing when that fails.
  bool in_condition = false;
  /// An expression looks at its elements, so they are kept.
  bool keeps_elements = false;
  /// A list that `pick` or `has` looks into.
  bool as_pool = false;
  /// A condition has a `count` of its values.
  bool is_counted = false;
  std::optional<Membership> membership;
};

/// What a symbol seems to mean in the problem. It guides generating and shrinking, and never
/// decides what is legal, so a wrong guess only makes them less effective.
struct Role {
  enum class InGraph : std::uint8_t { no, edge_end, shape, labels, order, turned };

  InGraph in_graph = InGraph::no;
  /// If it may be a position, the number of the first: 0 or 1.
  std::optional<int> base;
  /// Its lower bound is another field of its line, as r's in `l:[1, n] r:[l, n]`.
  bool ends_range = false;
  /// If its lower bound is a counter, as in a sorted column, how far above that it starts.
  std::optional<Value> least_rise;
  /// For the position of an insertion or removal: the counter that its line steps, and by what.
  std::optional<Affine> counter_step;
  /// For a field of a `pick`, its column. The first one's pattern chooses the member.
  std::optional<std::size_t> picked_column;
  /// For a tag, how many more members its line adds to pools than it removes.
  int pool_growth = 0;

  bool is_shape() const { return in_graph == InGraph::shape; }
  bool is_edge_end() const { return in_graph == InGraph::edge_end; }
};

/// Anything with a value: it has cells in a case, or a slot in expressions, or a pattern in
/// recipes. What only one construct needs to know stays in that construct.
struct Symbol {
  enum class Kind : std::uint8_t {
    number,        ///< An integer or real field.
    token,         ///< One of a set of tokens, as its rank.
    sequence,      ///< A list or a string: a loop with one cell for each element.
    loop,          ///< A loop whose repetitions open with a marker cell.
    choice,        ///< A run of `case` lines.
    pattern_only,  ///< No cells, only a name in recipes: a tree's shape, say.
    counter,       ///< Or a pool, whose value is its size.
    aggregate,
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
  /// The size of its set of tokens, if it has one.
  Value token_count = 0;
  /// If its cells hold ranks of tokens or characters, what each rank means in expressions.
  std::vector<Wide> codes;

  /// The innermost loop around it. A sequence is its own.
  SymbolId loop = no_symbol;
  /// The tag of the `case` line that it is on.
  SymbolId tag = no_symbol;
  /// For a loop, a choice or a tag, the last symbol inside; otherwise itself.
  SymbolId last = no_symbol;
  /// For a loop or a sequence, how many times it goes round.
  Expr count;
  /// `count` in terms of one size field, if it can be put so.
  std::optional<Affine> counted_by;
  /// It counts a loop or bounds the fields of one. Recipes scale sizes, and shrinking lowers them.
  bool is_size = false;
  /// The fields and counters that its upper bound depends on, directly or not.
  std::vector<SymbolId> bounded_by;

  Role role;
  Uses uses;
  std::optional<Aggregate> aggregate;
  std::optional<PoolType> pool;

  bool is_field() const { return kind <= Kind::sequence; }
  /// Its cells hold ranks in a set of tokens, not numbers.
  bool holds_ranks() const { return token_count > 0; }
  /// A string, whose cells hold ranks in its alphabet.
  bool is_string() const {
    return kind == Kind::sequence && type == Expr::Type::text && !holds_ranks();
  }
  bool is_word_list() const { return kind == Kind::loop && type == Expr::Type::text; }
  bool is_pool() const { return pool.has_value(); }
  bool is_tag() const { return tag == id; }
  bool encloses(SymbolId other) const { return id <= other && other <= last; }
};

struct Format {
  std::string name;
  std::string text;
  std::vector<Symbol> symbols;
  std::unique_ptr<Construct> root;
  /// Each `where` and `require`.
  std::vector<Expr> conditions;

  const Symbol& operator[](SymbolId id) const { return symbols[id]; }

  /// The symbols that are `wanted`, in order.
  template <class Filter>
  std::vector<const Symbol*> select(Filter wanted) const {
    std::vector<const Symbol*> found;
    for (const Symbol& symbol : symbols) {
      if (std::invoke(wanted, symbol)) found.push_back(&symbol);
    }
    return found;
  }
  std::vector<const Symbol*> sizes() const;
  /// The tags of all `case` lines.
  std::vector<const Symbol*> tags() const;
  bool has_graph() const { return std::ranges::any_of(symbols, &Role::is_edge_end, &Symbol::role); }
  bool has_pool() const { return std::ranges::any_of(symbols, &Symbol::is_pool); }
  /// Whether a size bounds the symbol, as n does a position.
  bool scales_with_size(const Symbol& symbol) const;

  /// The sum of a case's sizes: "n plus operations".
  Wide size_of(const Case& input) const;
  /// One past the last cell of the repetition, or the alternative of a `case`, that opens at `at`.
  std::size_t end_of(std::span<const Cell> input, std::size_t at) const;

  /// `cause`, with the line of the format that holds `offset`.
  std::string message_at(std::size_t offset, std::string_view cause) const;
};

}  // namespace lockstep::gen
