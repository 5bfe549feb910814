// The format language's entry point, and its list of constructs. A new construct is one file with
// a parse function, declared here and named in a table in grammar.cpp.
#pragma once

#include <memory>
#include <string>

#include "gen/language/parser.hpp"

namespace lockstep::gen {

inline constexpr std::size_t max_format_bytes = 64 << 10;

/// Parses a .fmt file as people save it. Throws Error, which shows the place in `name`.
Format parse_format(std::string text, std::string name = "input.fmt",
                    const Narrowings& narrowings = {});

using ConstructPtr = std::unique_ptr<Construct>;

/// A field's name, and where it stands in the format. A list's element has no name to bind.
struct FieldName {
  std::string text;
  std::size_t offset = 0;
};

/// The statements that are indented deeper than `outer_indent`.
ConstructPtr parse_block(Parser& parser, int outer_indent);
/// `name:...` or a quoted constant.
ConstructPtr parse_field(Parser& parser);

// Statements. Each starts at its keyword and ends at the start of the next statement.
ConstructPtr parse_choice(Parser& parser);
ConstructPtr parse_graph(Parser& parser);
ConstructPtr parse_let(Parser& parser);
ConstructPtr parse_line(Parser& parser);
ConstructPtr parse_repeat(Parser& parser);
ConstructPtr parse_require(Parser& parser);

// Fields. Each starts after its keyword and opening parenthesis.
ConstructPtr parse_list(Parser& parser, const FieldName& name);
ConstructPtr parse_parents(Parser& parser, const FieldName& name);
ConstructPtr parse_permutation(Parser& parser, const FieldName& name);
ConstructPtr parse_string(Parser& parser, const FieldName& name);

}  // namespace lockstep::gen
