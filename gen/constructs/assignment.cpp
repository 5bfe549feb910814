#include "gen/constructs/assignment.hpp"

namespace lockstep::gen {

Assignment::Assignment(Parser& parser) {
  const std::size_t start = parser.scanner.offset();
  const std::string name = parser.scanner.take_name();
  const Expr* found = parser.scopes.find(name, parser.scopes.current());
  if (found == nullptr) parser.scopes.reject_unknown(name, start);
  Expr target = *found;
  target.offset = start;
  if (target.op != Expr::Op::symbol || parser.scopes[target.symbol].kind != Symbol::Kind::counter) {
    parser.scanner.reject_at(
        start, fmt::format("`{}` is not a counter or a pool; start one with `let`", name));
  }
  target_ = target.symbol;
  parser.scopes[target_].pool ? parse_pool_change(parser) : parse_counter_change(parser, target);
}

void Assignment::parse_counter_change(Parser& parser, const Expr& counter) {
  Scanner& scanner = parser.scanner;
  using enum Expr::Op;
  const auto op = scanner.accept_operator({{"+=", add}, {"-=", subtract}, {"*=", multiply}});
  if (!op && !scanner.accept("=")) scanner.reject_unexpected("`=`, `+=`, `-=` or `*=`");
  Expr value = parse_whole_number(parser);
  if (op) value = Expr::binary(*op, counter, std::move(value));

  // In `i:[0, size] then size += 1`, i is where something is inserted.
  const auto step = as_affine(value);
  if (step && step->symbol == target_ && step->slope == 1) {
    for (SymbolId id = parser.line_start; id < parser.scopes.next_id(); ++id) {
      Symbol& field = parser.scopes[id];
      if (std::ranges::count(field.bounded_by, target_) == 0) continue;
      field.role.counter_step = step;
      break;
    }
  }
  values_.push_back(std::move(value));
}

void Assignment::parse_pool_change(Parser& parser) {
  const bool adds = parser.scanner.accept("+=");
  if (!adds && !parser.scanner.accept("-=")) parser.scanner.reject_unexpected("`+=` or `-=`");
  action_ = adds ? Action::add : Action::remove;
  values_ = parse_member(parser, target_, [&] { return parse_value(parser); });
  if (adds) note_added(parser, target_, values_);
  const SymbolId tag = parser.scopes.tag();
  if (tag != no_symbol) parser.scopes[tag].role.pool_growth += adds ? 1 : -1;
}

void Assignment::apply(State& state) const {
  switch (action_) {
    case Action::set: return state.set(target_, state.evaluate(values_[0]));
    case Action::add: return state.add_member(target_, values_);
    case Action::remove: return state.remove_member(target_, values_);
  }
}

void Assignment::emit(Emitter& emitter) const {
  if (action_ == Action::set) return emitter.set(target_, emitter.expression(values_[0]));
  emitter.line("{}.{}({});", emitter.variable(target_), action_ == Action::add ? "add" : "remove",
               emitter.tuple(values_));
}

}  // namespace lockstep::gen
