// `let live = pool()`, `pool(a)` and `pool({-1, 0})`.
#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {
namespace {

class PoolStart : public Construct {
 public:
  PoolStart(Parser& parser, const FieldName& name)
      : id_(parser.scopes.declare({.kind = Symbol::Kind::counter,
                                   .name = name.text,
                                   .offset = name.offset,
                                   .range = {0, Interval::of_values().high},
                                   .pool = PoolType{}})) {
    Scanner& scanner = parser.scanner;
    if (scanner.accept("{")) {
      parse_members(parser);
    } else if (!scanner.rest().starts_with(')')) {
      const std::size_t start = scanner.offset();
      list_ = parse_collection(parser);
      if (parser.scopes[*list_].pool) scanner.reject_at(start, "expected a list, not a pool");
      parser.scopes[id_].pool->columns = {column_of_list(parser.scopes[*list_])};
    }
    scanner.expect(")");
    parser.scopes.bind(name.text, name.offset, id_);
  }

  void read(Reader& reader) const override { start(reader.state()); }

  void emit(Emitter& emitter) const override {
    const std::string pool = emitter.variable(id_);
    emitter.line("{} = {};", pool, list_ ? emitter.pool(*list_) : "Pool()");
    for (const auto& member : members_) emitter.line("{}.add({});", pool, emitter.tuple(member));
  }

  void write(Writer& /*writer*/) const override {}

  bool build(Builder& builder) const override {
    start(builder.state());
    return true;
  }

 private:
  void parse_members(Parser& parser) {
    Scanner& scanner = parser.scanner;
    if (scanner.accept("}")) return;
    do {
      members_.push_back(parse_member(parser, id_, [&] { return parse_part(parser); }));
      note_added(parser, id_, members_.back());
    } while (scanner.accept(","));
    scanner.expect("}");
  }

  /// As in a set of tokens, a word needs no quotes, unless it is a name.
  static Expr parse_part(Parser& parser) {
    const std::string word(parser.scanner.peek_word());
    if (word.empty() || parser.scanner.rest().substr(word.size()).starts_with('(') ||
        parser.scopes.find(word, parser.scopes.current()) != nullptr) {
      return parse_value(parser);
    }
    const std::size_t start = parser.scanner.offset();
    parser.scanner.accept(word);
    return {.type = Expr::Type::text, .constant = token_code(word), .offset = start, .word = word};
  }

  void start(State& state) const {
    Pool& pool = state.collection<Pool>(id_);
    pool.restart(std::max<std::size_t>(1, state.format()[id_].pool->columns.size()));
    if (list_) {
      for (const Wide element : state.elements(*list_)) pool.add({element});
    }
    for (const auto& member : members_) pool.add(state.evaluate(member));
    state.set(id_, pool.size());
  }

  SymbolId id_;
  std::optional<SymbolId> list_;
  std::vector<std::vector<Expr>> members_;
};

}  // namespace

ConstructPtr parse_pool(Parser& parser, const FieldName& name) {
  return std::make_unique<PoolStart>(parser, name);
}

}  // namespace lockstep::gen
