#pragma once

#include "gen/constructs/count.hpp"

namespace lockstep::gen {

/// What fields with one cell for each element have in common: lists, strings, permutations and
/// parents.
class Sequence : public Construct {
 public:
  void mutate(Editor& editor, std::size_t at) const override;
  void erase(Eraser& eraser) const override;
  /// Sorts the whole, or a pair of neighbours.
  std::vector<Draft> simplify(const Format& format, const Case& input,
                              std::size_t at) const override;

 protected:
  /// Declares the field. The subclass binds its name once it has a type.
  Sequence(Parser& parser, const FieldName& name, Count count);

  /// Records the next element in a reader or a builder.
  template <class Walk>
  void add(Walk& walk, Value value, Wide meaning) const {
    walk.add_cell(id_, value);
    walk.state().add_element(id_, meaning);
  }

  /// Emits the reading of each element as a token of `domain`, and then `checks`, in which {0}
  /// stands for the list.
  void emit_tokens(Emitter& emitter, const Domain& domain,
                   const std::vector<std::string>& checks) const;
  /// Writes each element as a token of `domain`.
  void write_tokens(Writer& writer, const Domain& domain) const;

  Count count_;
  SymbolId id_;
};

/// Starts reading a list of tokens, and returns its length. An unsaid one takes the rest of the
/// line.
Value start_list(Reader& reader, const Count& count, SymbolId list);

struct ListOrder {
  bool sorted = false;
  bool distinct = false;
};

/// A list's options and its closing parenthesis.
ListOrder parse_list_order(Parser& parser);
/// The rest of `list(n, string(...))`, from after the word `string`.
ConstructPtr parse_word_list(Parser& parser, const FieldName& name, Count count);

}  // namespace lockstep::gen
