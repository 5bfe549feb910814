#pragma once

#include "gen/format/emitter.hpp"
#include "gen/format/reader.hpp"
#include "gen/language/parser.hpp"

namespace lockstep::gen {

/// What follows `where` or `require`.
class Condition {
 public:
  /// Parses it, and has it narrow the fields that it mentions. `line` is the first symbol of the
  /// line that it is on, if any.
  Condition(Parser& parser, std::optional<SymbolId> line) {
    const std::size_t start = parser.scanner.offset();
    expr_ = parse_condition(parser);
    text_ = parser.scanner.text_since(start);
    parser.scopes.constrain(expr_, line);
  }

  const Expr& expr() const { return expr_; }
  bool holds(const State& state) const { return state.evaluate(expr_) != 0; }

  /// Throws IllegalInput unless it holds. The message goes on from `opening` with its text.
  void check(Reader& reader, std::size_t offset, std::string_view opening) const {
    if (holds(reader.state())) return;
    reader.reject_at(offset,
                     std::string(opening) + " " + text_ + "`" + reader.describe_values(expr_));
  }

  void emit(Emitter& emitter, std::string_view opening) const {
    emitter.line("require({}, {});", emitter.expression(expr_),
                 Emitter::literal(std::string(opening) + " " + text_ + "`"));
  }

 private:
  Expr expr_;
  std::string text_;
};

}  // namespace lockstep::gen
