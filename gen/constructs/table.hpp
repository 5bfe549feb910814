// The constructs. To add one, write a file in this folder that defines its class and its parse
// function, and give it a row here. Its word stays free for use as a name.
#pragma once

// clang-format off
/// `ConstructPtr parse(Parser&)` starts at the word, and ends at the start of the next statement.
#define LOCKSTEP_STATEMENTS(ROW) \
  ROW("case", parse_choice)      \
  ROW("graph", parse_graph)      \
  ROW("let", parse_let)          \
  ROW("polygon", parse_polygon)  \
  ROW("repeat", parse_repeat)    \
  ROW("require", parse_require)  \
  ROW("tree", parse_graph)

/// `ConstructPtr parse(Parser&, const FieldName&)` starts after `name:word(`.
#define LOCKSTEP_FIELDS(ROW)            \
  ROW("brackets", parse_brackets)       \
  ROW("digits", parse_digits)           \
  ROW("list", parse_list)               \
  ROW("parents", parse_parents)         \
  ROW("permutation", parse_permutation) \
  ROW("string", parse_string)

/// `ConstructPtr parse(Parser&, const std::vector<FieldName>&)` starts after `name:word(` or
/// `(name, name):word(`.
#define LOCKSTEP_TUPLES(ROW)  \
  ROW("apart", parse_apart)   \
  ROW("joined", parse_joined) \
  ROW("pick", parse_pick)

/// `ConstructPtr parse(Parser&, const FieldName&)` starts after `let name = word(`.
#define LOCKSTEP_COLLECTIONS(ROW) \
  ROW("forest", parse_forest)     \
  ROW("pool", parse_pool)
// clang-format on
