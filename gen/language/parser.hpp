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
  /// The first symbol of the line being parsed.
  SymbolId line_start = 0;
  /// Set after a field that takes the rest of its line, to say what it is.
  std::optional<std::string> line_ender;
};

/// A number, possibly with decimals.
Expr parse_number(Parser& parser);
Expr parse_whole_number(Parser& parser);
Expr parse_condition(Parser& parser);

/// The same number, held times 10^digits. Requires digits >= number.digits.
Expr with_digits(Expr number, int digits);

/// After an option's name: `=`, and a constant in `allowed`.
int parse_option_value(Parser& parser, Interval allowed);

/// One of the `known` option names, after a comma in a construct's parentheses.
std::string parse_option(Parser& parser, const std::vector<std::string>& known);

/// An optional `, base=0` and the closing parenthesis.
int parse_base_and_close(Parser& parser);

}  // namespace lockstep::gen
