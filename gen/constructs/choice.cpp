// Adjacent `case TAG ...` lines: alternatives that their first token tells apart. Each may have
// a block of further lines.
#include <array>

#include "base/text.hpp"
#include "gen/constructs/block.hpp"
#include "gen/constructs/line.hpp"
#include "gen/constructs/scalar.hpp"
#include "gen/constructs/token_set.hpp"

namespace lockstep::gen {
namespace {

constexpr std::size_t max_alternatives = 64;

/// A `case` line and its block. If the block fails, the line is taken back too.
class LineAndBlock : public Block {
 public:
  bool build(Builder& builder) const override {
    return builder.try_block(2, [&] { return Block::build(builder); });
  }
};

class Choice : public Construct {
 public:
  explicit Choice(Parser& parser)
      : id_(parser.scopes.declare(
            {.kind = Symbol::Kind::choice, .offset = parser.scanner.offset()})) {
    const int indent = parser.scanner.indent();
    while (parser.scanner.indent() == indent && parser.scanner.accept_word("case")) {
      parse_alternative(parser);
    }
    parser.scopes[id_].last = parser.scopes.next_id() - 1;
  }

  void read(Reader& reader) const override {
    const std::string_view token = reader.peek();
    if (token.empty()) reader.reject_missing("an operation, " + list_of_tokens(all_tokens_));
    // An exact match wins over a number in another spelling.
    const auto exact = std::ranges::find(all_tokens_, token);
    if (exact != all_tokens_.end())
      return lines_of_token_[exact - all_tokens_.begin()]->read(reader);
    for (const Alternative& alternative : alternatives_) {
      if (alternative.tokens->find(token)) return alternative.lines->read(reader);
    }
    reader.reject(fmt::format("unknown operation `{}`; expected {}", shortened(token),
                              list_of_tokens(all_tokens_)));
  }

  void emit(Emitter& emitter) const override {
    for (const Alternative& alternative : alternatives_) {
      emitter.block(
          fmt::format("{}if (next_is({}))", &alternative == alternatives_.data() ? "" : "else ",
                      Emitter::literal(alternative.tokens->tokens())),
          [&] { alternative.lines->emit(emitter); });
    }
    emitter.line("else reject_next({});", Emitter::literal(list_of_tokens(all_tokens_)));
  }

  void write(Writer& writer) const override { lines_of(writer.peek().symbol).write(writer); }

  bool build(Builder& builder) const override {
    std::array<SymbolId, max_alternatives> storage;
    std::ranges::transform(alternatives_, storage.begin(), &Alternative::tag);
    std::span<SymbolId> left(storage.data(), alternatives_.size());
    const auto wishes = builder.wishes_from(id_);
    const Progress at = builder.state().progress(builder.format()[id_].loop);
    auto next = wishes.empty() ? left.end() : std::ranges::find(left, wishes[0].symbol);
    while (!left.empty()) {
      if (next == left.end()) next = left.begin() + builder.source().pick(left, at);
      if (lines_of(*next).build(builder)) return true;
      builder.note_stale();
      if (builder.source().is_exhaustive()) break;
      std::rotate(next, next + 1, left.end());
      left = left.first(left.size() - 1);
      next = left.end();
    }
    return false;
  }

  void mutate(Editor& editor, std::size_t at) const override {
    if (editor.random().one_in(2)) {
      editor.forget(at);
    } else {
      relabel(editor.format(), editor.draft(), at,
              alternatives_[editor.random().below(alternatives_.size())].tag);
    }
  }

  /// Any other operation with the same arguments: "2 l r x" may fail as "1 l r" does.
  std::vector<Draft> simplify(const Format& format, const Case& input,
                              std::size_t at) const override {
    std::vector<Draft> drafts;
    for (const Alternative& alternative : alternatives_) {
      if (alternative.tag == input[at].symbol) continue;
      relabel(format, drafts.emplace_back(input.draft()), at, alternative.tag);
    }
    return drafts;
  }

 private:
  struct Alternative {
    SymbolId tag;
    const TokenSet* tokens;
    ConstructPtr lines;
  };

  void parse_alternative(Parser& parser) {
    Scanner& scanner = parser.scanner;
    const std::size_t start = scanner.offset();
    const int indent = scanner.indent();
    if (alternatives_.size() == max_alternatives) {
      scanner.reject(fmt::format("at most {} `case` lines may stand together", max_alternatives));
    }
    // `case kind:{0, 3}` gives the tag a name for `where` to use.
    std::optional<std::string> name;
    if (const auto word = scanner.peek_word();
        !word.empty() && scanner.rest().substr(word.size()).starts_with(':')) {
      name = scanner.take_name();
      scanner.expect(":");
      if (!scanner.rest().starts_with('{')) {
        scanner.reject_at(start, "a `case` starts with its tag, as in `case 1 x:[1, n]`");
      }
    }
    parser.scopes.open_case();
    auto line = std::make_unique<Line>(parser);
    auto tokens = std::make_unique<TokenSet>(scanner, Domain::Origin::implied);
    for (const std::string& token : tokens->tokens()) {
      if (std::ranges::count(all_tokens_, token) > 0) {
        scanner.reject_at(start,
                          fmt::format("an earlier `case` has the tag `{}`", shortened(token)));
      }
      all_tokens_.push_back(token);
    }
    const TokenSet* set = tokens.get();
    auto field =
        std::make_unique<Scalar>(parser, FieldName{set->tokens()[0], start}, std::move(tokens));
    const SymbolId tag = field->id();
    parser.scopes[tag].owner = this;
    if (name) parser.scopes.bind(*name, start, tag);
    line->add(std::move(field));
    line->parse_fields(parser);
    line->parse_tail(parser);
    ConstructPtr lines = std::move(line);
    if (scanner.indent() > indent) {
      auto both = std::make_unique<LineAndBlock>();
      both->add(std::move(lines));
      both->add(parse_block(parser, indent));
      lines = std::move(both);
    }
    parser.scopes.close();
    lines_of_token_.resize(all_tokens_.size(), lines.get());
    alternatives_.push_back({tag, set, std::move(lines)});
  }

  const Construct& lines_of(SymbolId tag) const {
    return *std::ranges::find(alternatives_, tag, &Alternative::tag)->lines;
  }

  /// Hands the values of the line at `at` to the fields of another alternative, in order.
  static void relabel(const Format& format, Draft& draft, std::size_t at, SymbolId tag) {
    const auto first = draft.begin() + at;
    const auto last = draft.begin() + format.end_of(draft, at);
    const SymbolId shift = tag - first->symbol;
    for (auto cell = first; cell != last; ++cell) cell->symbol += shift;
    const auto has_no_heir = [&](const Cell& cell) {
      return cell.symbol > format[tag].last || !format[cell.symbol].is_field();
    };
    draft.erase(std::remove_if(first, last, has_no_heir), last);
  }

  SymbolId id_;
  std::vector<Alternative> alternatives_;
  std::vector<std::string> all_tokens_;
  std::vector<const Construct*> lines_of_token_;
};

}  // namespace

ConstructPtr parse_choice(Parser& parser) { return std::make_unique<Choice>(parser); }

}  // namespace lockstep::gen
