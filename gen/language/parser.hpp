#pragma once

#include <map>
#include <string>

#include "gen/language/scopes.hpp"

namespace lockstep::gen {

/// `--set` arguments by field name: "n" to "100" or to "1..8".
using Narrowings = std::map<std::string, std::string>;

/// What each construct parses itself with.
struct Parser {
  /// How the user has narrowed this field, if at all. Its full name wins over its name.
  std::optional<std::string> narrowing(const Symbol& field) {
    for (const std::string& name : {field.name, field.full_name}) {
      if (std::ranges::count(narrowable, name) == 0) narrowable.push_back(name);
    }
    auto found = narrowings.find(field.full_name);
    if (found == narrowings.end()) found = narrowings.find(field.name);
    return found == narrowings.end() ? std::nullopt : std::optional(found->second);
  }

  Format& format;
  Narrowings narrowings;
  Scanner scanner{format};
  Scopes scopes{format, scanner};
  /// The names that `narrowing` has looked for.
  std::vector<std::string> narrowable;
  /// The first symbol of the line being parsed, or of its latest step.
  SymbolId line_start = 0;
  /// Set after a field that takes the rest of its line, to say what it is.
  std::optional<std::string> line_ender;
  /// Words that the format itself spells, and that a `pick` may have to write.
  std::vector<std::string> words;
  /// Jobs for when all is parsed: a `pick` may come before the line that fills its pool. All are
  /// run again while any says that it has learnt something.
  std::vector<std::function<bool()>> at_end;
};

/// A number, possibly with decimals.
Expr parse_number(Parser& parser);
Expr parse_whole_number(Parser& parser);
Expr parse_condition(Parser& parser);
/// A number or a word.
Expr parse_value(Parser& parser);

/// The name of a pool, a forest or a list.
SymbolId parse_collection(Parser& parser);
/// The columns of one of those. A pool that has none yet gets `count`; any other must have as many.
std::vector<PoolType::Column> columns_of(Parser& parser, SymbolId collection, std::size_t count,
                                         std::size_t offset);
/// `x` or `(x, y)`, each part parsed by `parse_part`, as a member of the collection.
std::vector<Expr> parse_member(Parser& parser, SymbolId collection,
                               const std::function<Expr()>& parse_part);
/// Notes that `member` is put into the pool.
void note_added(Parser& parser, SymbolId pool, const std::vector<Expr>& member);
/// The column that holds the elements of a list.
PoolType::Column column_of_list(const Symbol& list);

/// The same number, held times 10^digits. Requires digits >= number.digits.
Expr with_digits(Expr number, int digits);

/// After an option's name: `=`, and a constant in `allowed`.
int parse_option_value(Parser& parser, Interval allowed);

/// One of the `known` option names, after a comma in a construct's parentheses.
std::string parse_option(Parser& parser, const std::vector<std::string>& known);

/// An optional `, base=0` and the closing parenthesis.
int parse_base_and_close(Parser& parser);

}  // namespace lockstep::gen
