#pragma once

#include "gen/constructs/count.hpp"

namespace lockstep::gen {

/// What loops with markers have in common: `repeat`, edge lines, and lists of strings.
class Loop : public Construct {
 public:
  void write(Writer& writer) const override;
  void mutate(Editor& editor, std::size_t at) const override;
  void erase(Eraser& eraser) const override;
  /// Swaps a repetition with the next, which sorts those whose order does not matter.
  std::vector<Draft> simplify(const Format& format, const Case& input,
                              std::size_t at) const override;

 protected:
  /// Declares the loop and opens its scope. The subclass parses the body and closes the scope.
  Loop(Parser& parser, const FieldName& name, Count count);

  void read_repetition(Reader& reader, Value index) const;
  /// Emits a loop of known count. `checks` emits what follows each repetition.
  void emit_repetitions(Emitter& emitter, const std::function<void()>& checks) const;

  /// For a loop that settles all its repetitions at once: takes the draft's, and later runs as any
  /// loop does, on a draft that holds the settled ones.
  using Lines = std::vector<std::span<const Cell>>;
  Lines take_lines(Builder& builder) const;
  bool build_settled(Builder& builder, const Draft& settled) const;

  Count count_;
  SymbolId id_;
  ConstructPtr body_;
};

}  // namespace lockstep::gen
