// `let size = n`.
#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {
namespace {

class Let : public Construct {
 public:
  void parse_counter(Parser& parser) {
    const std::size_t start = parser.scanner.offset();
    const std::string name = parser.scanner.take_name();
    parser.scanner.expect("=");
    Expr value = parse_whole_number(parser);
    const bool uses_counter = std::ranges::any_of(value.symbols(), [&](SymbolId id) {
      return parser.scopes[id].kind == Symbol::Kind::counter;
    });
    // One that never changes is just a name for its value, which sizes and estimates see through.
    if (!uses_counter && !parser.scanner.is_assigned(name)) {
      parser.scopes.bind(name, start, std::move(value));
      return;
    }
    const SymbolId id =
        parser.scopes.declare({.kind = Symbol::Kind::counter, .name = name, .offset = start});
    parser.scopes.set_bounds(id, value, value);
    parser.scopes.bind(name, start, id);
    counters_.emplace_back(id, std::move(value));
  }

  void read(Reader& reader) const override { start(reader.state()); }

  void emit(Emitter& emitter) const override {
    for (const auto& [id, value] : counters_) emitter.set(id, emitter.expression(value));
  }

  void write(Writer& /*writer*/) const override {}

  bool build(Builder& builder) const override {
    start(builder.state());
    return true;
  }

 private:
  void start(State& state) const {
    for (const auto& [id, value] : counters_) state.set(id, state.evaluate(value));
  }

  std::vector<std::pair<SymbolId, Expr>> counters_;
};

}  // namespace

ConstructPtr parse_let(Parser& parser) {
  parser.scanner.accept_word("let");
  auto statement = std::make_unique<Let>();
  do {
    statement->parse_counter(parser);
  } while (parser.scanner.accept(","));
  parser.scanner.next_line();
  return statement;
}

}  // namespace lockstep::gen
