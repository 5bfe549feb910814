// `let size = n, live = pool()`.
#include "gen/constructs/block.hpp"

namespace lockstep::gen {
namespace {

class CounterStart : public Construct {
 public:
  CounterStart(SymbolId id, Expr value) : id_(id), value_(std::move(value)) {}

  void read(Reader& reader) const override { start(reader.state()); }

  void emit(Emitter& emitter) const override { emitter.set(id_, emitter.expression(value_)); }

  void write(Writer& /*writer*/) const override {}

  bool build(Builder& builder) const override {
    start(builder.state());
    return true;
  }

 private:
  void start(State& state) const { state.set(id_, state.evaluate(value_)); }

  SymbolId id_;
  Expr value_;
};

/// Null if there is nothing to do during a walk.
ConstructPtr parse_definition(Parser& parser) {
  const std::size_t start = parser.scanner.offset();
  const std::string name = parser.scanner.take_name();
  parser.scanner.expect("=");
  if (ConstructPtr collection = parse_collection_start(parser, {name, start})) return collection;
  Expr value = parse_whole_number(parser);
  const bool uses_counter = std::ranges::any_of(value.symbols(), [&](SymbolId id) {
    return parser.scopes[id].kind == Symbol::Kind::counter;
  });
  // One that never changes is just a name for its value, which sizes and estimates see through.
  if (!uses_counter && !parser.scanner.is_assigned(name)) {
    parser.scopes.bind(name, start, std::move(value));
    return nullptr;
  }
  const SymbolId id =
      parser.scopes.declare({.kind = Symbol::Kind::counter, .name = name, .offset = start});
  parser.scopes.set_bounds(id, value, value);
  parser.scopes.bind(name, start, id);
  return std::make_unique<CounterStart>(id, std::move(value));
}

}  // namespace

ConstructPtr parse_let(Parser& parser) {
  parser.scanner.accept_word("let");
  auto definitions = std::make_unique<Block>();
  do {
    if (ConstructPtr definition = parse_definition(parser)) definitions->add(std::move(definition));
  } while (parser.scanner.accept(","));
  parser.scanner.next_line();
  return definitions;
}

}  // namespace lockstep::gen
