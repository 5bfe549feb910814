#pragma once

#include "gen/constructs/assignment.hpp"
#include "gen/constructs/condition.hpp"

namespace lockstep::gen {

/// One line of the input: steps with `;` between them, each of fields, then `where`, then `then`.
class Line : public Construct {
 public:
  /// Starts a line whose first symbol is the next one.
  explicit Line(Parser& parser);

  void add(ConstructPtr field) { steps_.back().fields.push_back(std::move(field)); }
  /// Adds fields up to a keyword or the step's end.
  void parse_fields(Parser& parser);
  /// `where`, `then`, any further steps and the line's end.
  void parse_tail(Parser& parser);
  /// Just the line's end.
  void end(Parser& parser);

  void read(Reader& reader) const override;
  void emit(Emitter& emitter) const override;
  void write(Writer& writer) const override;
  bool build(Builder& builder) const override;

 private:
  struct Step {
    std::vector<ConstructPtr> fields;
    std::optional<Condition> where;
    std::vector<Assignment> assignments;
  };

  void parse_where_and_then(Parser& parser);
  bool build_once(Builder& builder) const;

  std::size_t offset_;
  SymbolId first_;
  SymbolId end_ = no_symbol;
  std::vector<Step> steps_;
};

}  // namespace lockstep::gen
