#pragma once

#include "gen/constructs/condition.hpp"

namespace lockstep::gen {

/// One line of the input: fields, then `where`, then `then`.
class Line : public Construct {
 public:
  /// Starts a line whose first symbol is the next one.
  explicit Line(Parser& parser);

  void add(ConstructPtr field) { fields_.push_back(std::move(field)); }
  /// Adds fields up to a keyword or the line's end.
  void parse_fields(Parser& parser);
  /// `where`, `then` and the line's end.
  void parse_tail(Parser& parser);

  void read(Reader& reader) const override;
  void emit(Emitter& emitter) const override;
  void write(Writer& writer) const override;
  bool build(Builder& builder) const override;

 private:
  struct Assignment {
    SymbolId counter;
    Expr value;
  };

  void parse_assignment(Parser& parser);
  bool build_once(Builder& builder) const;
  void assign(State& state) const;

  std::size_t offset_;
  SymbolId first_;
  SymbolId end_ = no_symbol;
  std::vector<ConstructPtr> fields_;
  std::optional<Condition> where_;
  std::vector<Assignment> assignments_;
};

}  // namespace lockstep::gen
