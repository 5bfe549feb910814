// `x:pick(S)` and `(x, y):pick(S)`: a member of a pool, a forest or a list.
//
// A member is drawn by its rank, which any pattern can choose. But cells hold the member itself, so
// that an edit elsewhere leaves this line meaning what it meant.
#include <map>

#include "base/text.hpp"
#include "gen/constructs/number.hpp"

namespace lockstep::gen {
namespace {

class Pick : public Construct {
 public:
  Pick(Parser& parser, const std::vector<FieldName>& names) : pool_(parse_collection(parser)) {
    parser.scanner.expect(")");
    const auto columns = columns_of(parser, pool_, names.size(), names[0].offset);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const SymbolId id = parser.scopes.declare(
          {.name = names[i].text,
           .offset = names[i].offset,
           .owner = this,
           .range = range_of_members(parser.scopes[pool_]),
           .type = columns[i].holds_words ? Expr::Type::text : Expr::Type::number,
           .digits = columns[i].digits,
           .role = {.picked_column = i}});
      parser.scopes.bind(names[i].text, names[i].offset, id);
      parts_.push_back({.id = id});
    }
    parser.at_end.emplace_back([this, &parser] { return settle(parser); });
  }

  void read(Reader& reader) const override {
    Member member{};
    std::vector<std::string_view> tokens;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Symbol& symbol = reader.format()[parts_[i].id];
      tokens.push_back(reader.peek());
      member[i] = parts_[i].number ? parts_[i].number->read(reader, symbol)
                                   : token_code(reader.take(symbol));
    }
    if (!reader.state().pool(pool_).has(member)) {
      const std::string shown = shortened(fmt::to_string(fmt::join(tokens, " ")));
      reader.reject(
          fmt::format("`{}` is not in `{}` at this point", shown, reader.format()[pool_].name));
    }
    place(reader, member);
  }

  void emit(Emitter& emitter) const override {
    std::vector<Expr> member;
    for (const Part& part : parts_) {
      emitter.set(part.id, part.number ? part.number->reading(emitter, part.id)
                                       : fmt::format("any_word({})", emitter.label(part.id)));
      member.push_back(Expr::of(part.id));
    }
    const std::string cause = fmt::format("this is not in `{}`", emitter.format()[pool_].name);
    emitter.line("require({}.has({}), {});", emitter.pool(pool_), emitter.tuple(member),
                 Emitter::literal(cause));
  }

  void write(Writer& writer) const override {
    for (const Part& part : parts_) {
      const Value value = writer.take();
      if (part.number) {
        part.number->write(value, writer.token());
        continue;
      }
      const auto known = words_.find(value);
      const std::string word = known != words_.end() ? known->second : writer.earlier_word(value);
      writer.token() += word;
    }
  }

  bool build(Builder& builder) const override {
    const Symbol& first = builder.format()[parts_[0].id];
    Pool& pool = builder.state().pool(pool_);
    std::optional<Member> wish = take_wish(builder);
    if (wish && !pool.has(*wish)) builder.note_stale();
    if (pool.size() == 0) return builder.dead_end(first.offset);

    const Progress at = builder.state().progress(first.loop);
    const auto order = wish ? Source::Order::by_value : builder.source().order(first, at);
    if (order == Source::Order::again) wish = pool.latest_pick;
    const Value rank = builder.vary(first, {0, pool.size() - 1},
                                    wish ? std::optional(pool.rank_near(*wish)) : std::nullopt);
    Member member = order == Source::Order::by_age ? pool.by_age(rank) : pool.by_value(rank);
    if (is_edge_) {
      const auto turned = wish ? std::optional<Value>((*wish)[0] > (*wish)[1]) : std::nullopt;
      if (builder.vary(builder.format()[parts_[1].id], {0, 1}, turned) == 1) {
        std::swap(member[0], member[1]);
      }
    }
    pool.latest_pick = member;
    place(builder, member);
    return true;
  }

  /// A nudge would mostly be mended back to the same member.
  void mutate(Editor& editor, std::size_t at) const override {
    editor.random().one_in(3) ? editor.change_value(at) : editor.forget(at);
  }

 private:
  struct Part {
    SymbolId id;
    /// Null for a word, whose cell holds the key of its code.
    std::unique_ptr<Number> number;
  };

  /// Later lines may put anything into a pool.
  static Interval range_of_members(const Symbol& collection) {
    const bool is_known = !collection.pool && collection.type == Expr::Type::number;
    return is_known ? collection.range : Interval::everything();
  }

  /// Takes on what the whole format has shown about the pool. True if that makes a part a word.
  bool settle(Parser& parser) {
    bool has_news = false;
    const auto columns = columns_of(parser, pool_, parts_.size(), 0);
    is_edge_ = parser.scopes[pool_].pool && parser.scopes[pool_].pool->is_forest();
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      Symbol& symbol = parser.scopes[parts_[i].id];
      parser.scopes[parts_[0].id].uses.in_condition |= symbol.uses.in_condition;
      symbol.role.base = columns[i].base;
      symbol.bounded_by = columns[i].bounded_by;
      symbol.bounded_by.push_back(pool_);
      if (columns[i].holds_words) {
        has_news |= std::exchange(symbol.type, Expr::Type::text) != Expr::Type::text;
        parts_[i].number.reset();
        learn_words(parser);
        continue;
      }
      const Interval all = Interval::of_values();
      parts_[i].number = std::make_unique<Number>(
          Expr{.digits = symbol.digits, .constant = all.low},
          Expr{.digits = symbol.digits, .constant = all.high}, "64 bits", Domain::Origin::implied);
    }
    if (is_edge_) {
      parser.scopes[parts_[1].id].uses.in_condition = parser.scopes[parts_[0].id].uses.in_condition;
    }
    return has_news;
  }

  /// The words that need not be earlier tokens of the input: the format's own, and characters.
  void learn_words(const Parser& parser) {
    const auto learn = [&](const std::string& word) { words_[key_of(token_code(word))] = word; };
    std::ranges::for_each(parser.words, learn);
    for (char c = '!'; c <= '~'; ++c) learn({c});
  }

  /// Nothing unless the draft has every part.
  std::optional<Member> take_wish(Builder& builder) const {
    Member member{};
    bool is_whole = true;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const auto wish = builder.take_wish(parts_[i].id);
      member[i] = wish.value_or(0);
      is_whole = is_whole && wish;
    }
    return is_whole ? std::optional(member) : std::nullopt;
  }

  template <class Walk>
  void place(Walk& walk, const Member& member) const {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      walk.add_cell(parts_[i].id, key_of(member[i]));
      walk.state().set(parts_[i].id, member[i]);
    }
  }

  SymbolId pool_;
  std::vector<Part> parts_;
  bool is_edge_ = false;
  std::map<Value, std::string> words_;
};

}  // namespace

ConstructPtr parse_pick(Parser& parser, const std::vector<FieldName>& names) {
  return std::make_unique<Pick>(parser, names);
}

}  // namespace lockstep::gen
