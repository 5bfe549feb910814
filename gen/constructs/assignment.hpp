#pragma once

#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {

/// One change after `then`: to a counter, or to a pool.
class Assignment {
 public:
  explicit Assignment(Parser& parser);

  void apply(State& state) const;
  void emit(Emitter& emitter) const;

 private:
  enum class Action : std::uint8_t { set, add, remove };

  void parse_counter_change(Parser& parser, const Expr& counter);
  void parse_pool_change(Parser& parser);

  SymbolId target_ = no_symbol;
  Action action_ = Action::set;
  /// A counter's new value, or the parts of a member.
  std::vector<Expr> values_;
};

}  // namespace lockstep::gen
