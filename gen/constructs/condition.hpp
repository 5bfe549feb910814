#pragma once

#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {

/// What follows `where` or `require`.
class Condition {
 public:
  /// Parses it, and has it narrow the fields that it mentions. `line` is the first symbol of the
  /// line that it is on, if any.
  Condition(Parser& parser, std::optional<SymbolId> line) {
    const std::size_t start = parser.scanner.offset();
    expr_ = parse_condition(parser);
    complaint_ = (line ? "this line breaks `where " : "the input up to here breaks `require ") +
                 parser.scanner.text_since(start) + "`";
    parser.scopes.constrain(expr_, line);
    parser.format.conditions.push_back(expr_);
  }

  const Expr& expr() const { return expr_; }
  bool holds(const State& state) const { return state.evaluate(expr_) != 0; }

  /// Throws IllegalInput unless it holds.
  void check(Reader& reader, std::size_t offset) const {
    if (!holds(reader.state()))
      reader.reject_at(offset, complaint_ + reader.describe_values(expr_));
  }

  void emit(Emitter& emitter) const {
    emitter.line("require({}, {});", emitter.expression(expr_), Emitter::literal(complaint_));
  }

 private:
  Expr expr_;
  std::string complaint_;
};

}  // namespace lockstep::gen
