#pragma once

#include "gen/constructs/count.hpp"

namespace lockstep::gen {

struct ListOrder {
  bool sorted = false;
  bool distinct = false;
};

/// A list's options and its closing parenthesis.
ListOrder parse_list_order(Parser& parser);

/// The rest of `list(n, string(...))`, from after the word `string`.
ConstructPtr parse_word_list(Parser& parser, const FieldName& name, Count count);

}  // namespace lockstep::gen
