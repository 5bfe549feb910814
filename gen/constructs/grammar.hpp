// The format language's entry point, and all that a construct's file needs.
#pragma once

#include <memory>
#include <string>

#include "gen/constructs/table.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/editor.hpp"
#include "gen/format/emitter.hpp"
#include "gen/format/eraser.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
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
/// `name:...`, `(name, name):...` or a quoted constant.
ConstructPtr parse_field(Parser& parser);
/// What follows `let name =`, if that is a collection. Otherwise null.
ConstructPtr parse_collection_start(Parser& parser, const FieldName& name);

/// A line of fields, which is any statement that no word opens.
ConstructPtr parse_line(Parser& parser);

#define LOCKSTEP_DECLARE_STATEMENT(word, parse) ConstructPtr parse(Parser& parser);
#define LOCKSTEP_DECLARE_FIELD(word, parse) \
  ConstructPtr parse(Parser& parser, const FieldName& name);
#define LOCKSTEP_DECLARE_TUPLE(word, parse) \
  ConstructPtr parse(Parser& parser, const std::vector<FieldName>& names);
LOCKSTEP_STATEMENTS(LOCKSTEP_DECLARE_STATEMENT)
LOCKSTEP_FIELDS(LOCKSTEP_DECLARE_FIELD)
LOCKSTEP_TUPLES(LOCKSTEP_DECLARE_TUPLE)
LOCKSTEP_COLLECTIONS(LOCKSTEP_DECLARE_FIELD)

}  // namespace lockstep::gen
