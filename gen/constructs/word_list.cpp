// `w:list(n, string([1, 10], "a-z"), sorted, distinct)`: a loop of strings on one line.
#include <unordered_set>

#include "base/text.hpp"
#include "gen/constructs/loop.hpp"
#include "gen/constructs/sequence.hpp"
#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

class WordList : public Loop {
 public:
  WordList(Parser& parser, const FieldName& name, Count count)
      : Loop(parser, name, std::move(count)) {
    parser.scopes[id_].type = Expr::Type::text;
    parser.scanner.expect("(");
    body_ = parse_string(parser, name);
    const SymbolId word = parser.scopes.next_id() - 1;
    if (static_range(parser.format, parser.scopes[word].count).low < 1) {
      parser.scanner.reject_at(name.offset, "the strings of a list must not be empty");
    }
    order_ = parse_list_order(parser);
    if (order_.distinct) {
      for (SymbolId id = id_ + 1; id <= word; ++id) parser.scopes[id].uses.in_condition = true;
    }
    parser.scopes.close();
  }

  void read(Reader& reader) const override {
    const Value count = start_list(reader, count_, id_);
    std::unordered_set<std::string_view> seen;
    std::string_view previous;
    const std::size_t first = reader.cells().size();
    for (Value index = 0; index < count; ++index) {
      const std::string_view word = reader.peek();
      read_repetition(reader, index);
      if (order_.sorted && word < std::exchange(previous, word)) {
        reader.reject("this string comes before the one to its left, but the list is sorted");
      }
      if (order_.distinct && !seen.insert(word).second) {
        reader.reject("this string repeats an earlier one, but the list is distinct");
      }
    }
    keep_words(reader.state(), std::span(reader.cells()).subspan(first));
  }

  void emit(Emitter& emitter) const override {
    count_.emit_settle(emitter, "tokens_left()");
    emit_repetitions(emitter, [&] {
      if (order_.sorted) emitter.line("{}.require_sorted(token);", emitter.variable(id_));
      if (order_.distinct) emitter.line("{}.require_new(code(token));", emitter.variable(id_));
      if (emitter.format()[id_].uses.keeps_elements) {
        emitter.line("{}.elements.push_back(code(token));", emitter.variable(id_));
      }
    });
  }

  bool build(Builder& builder) const override {
    if (!count_.build(builder, id_)) return false;
    std::unordered_set<std::string> seen;
    std::vector<Word> words;
    const auto build_word = [&] {
      const std::size_t first = builder.cells().size();
      if (!body_->build(builder)) return false;
      if (!order_.sorted && !order_.distinct) return true;
      const auto cells = std::span(builder.cells()).subspan(first);
      Writer writer(cells);
      body_->write(writer);
      if (order_.distinct && !seen.insert(writer.text()).second) return false;
      if (order_.sorted) words.push_back({writer.text(), {cells.begin(), cells.end()}});
      return true;
    };
    const std::size_t first = builder.cells().size();
    if (!builder.repeat(builder.format()[id_], [&] {
          return builder.try_line(id_, order_.distinct, build_word, seen.size());
        })) {
      return false;
    }
    if (order_.sorted) replace_sorted(builder, first, std::move(words));
    keep_words(builder.state(), std::span(builder.cells()).subspan(first));
    return true;
  }

 private:
  struct Word {
    std::string text;
    Draft cells;
  };

  void replace_sorted(Builder& builder, std::size_t first, std::vector<Word> words) const {
    std::ranges::sort(words, {}, &Word::text);
    builder.cells().resize(first);
    for (Value index = 0; const Word& word : words) {
      builder.add_cell(id_, index++);
      builder.cells().insert(builder.cells().end(), word.cells.begin(), word.cells.end());
    }
  }

  /// Tells the state the words in `cells`, if a pool needs them.
  void keep_words(State& state, std::span<const Cell> cells) const {
    if (!state.format()[id_].uses.keeps_elements) return;
    std::vector<Wide> codes;
    for (Writer writer(cells); writer.next_is(id_); writer.text().clear()) {
      writer.take();
      body_->write(writer);
      codes.push_back(token_code(trimmed(writer.text())));
    }
    state.keep_words(id_, std::move(codes));
  }

  ListOrder order_;
};

}  // namespace

ConstructPtr parse_word_list(Parser& parser, const FieldName& name, Count count) {
  return std::make_unique<WordList>(parser, name, std::move(count));
}

}  // namespace lockstep::gen
