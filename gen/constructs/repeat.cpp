// `repeat q as i`, `repeat [1, 100]` and `repeat [1, 100] until "0 0"`.
#include <sstream>

#include "base/text.hpp"
#include "gen/constructs/loop.hpp"

namespace lockstep::gen {
namespace {

class Repeat : public Loop {
 public:
  Repeat(Parser& parser, std::size_t start) : Loop(parser, {"repeat", start}, {parser, "repeats"}) {
    Scanner& scanner = parser.scanner;
    const int indent = scanner.indent();
    parse_index(parser);
    if (scanner.accept_word("until")) parse_last_line(scanner);
    // `reads_as_repetition` writes lines without the earlier ones that their words came from.
    parser.words.insert(parser.words.end(), last_line_.begin(), last_line_.end());
    parse_index(parser);
    if (scanner.rest() == ":") scanner.reject("no colon is needed: indentation opens the block");
    scanner.next_line();
    if (scanner.indent() <= indent) {
      scanner.reject_at(start, "this `repeat` has no block; indent the lines that it repeats");
    }
    body_ = parse_block(parser, indent);
    parser.scopes.close();
    if (count_.is_unsaid() && last_line_.empty()) check_ends_input(parser, start);
  }

  void read(Reader& reader) const override {
    if (!count_.is_unsaid()) {
      const Value count = count_.start_reading(reader, id_);
      for (Value index = 0; index < count; ++index) read_repetition(reader, index);
      return;
    }
    const std::size_t cell = count_.reserve_cell(reader);
    reader.state().start_loop(id_, 0);
    Value count = 0;
    while (last_line_.empty() ? !reader.at_input_end() : !reader.take_line(last_line_)) {
      if (reader.at_input_end()) {
        reader.reject_missing(fmt::format("the line `{}`", fmt::join(last_line_, " ")));
      }
      const std::string_view next = reader.peek();
      read_repetition(reader, count++);
      if (reader.peek().data() == next.data()) reader.reject("the format has no use for this line");
    }
    count_.settle(reader, cell, count);
  }

  void emit(Emitter& emitter) const override {
    emitter.comment(emitter.format()[id_].offset);
    if (!count_.is_unsaid()) {
      emit_repetitions(emitter, [] {});
      return;
    }
    const std::string loop = emitter.variable(id_);
    const std::string last = Emitter::literal(fmt::to_string(fmt::join(last_line_, " ")));
    emitter.line("start_unsaid({}, 0);", loop);
    emitter.reset_aggregates(id_);
    emitter.block(last_line_.empty() ? fmt::format("while (next_before_end({}))", loop)
                                     : fmt::format("while (next_before({}, {}))", loop, last),
                  [&] { body_->emit(emitter); });
    count_.emit_settle(emitter, loop + ".done");
  }

  void write(Writer& writer) const override {
    Loop::write(writer);
    for (const std::string& token : last_line_) writer.token() += token;
    if (!last_line_.empty()) writer.end_line();
  }

  bool build(Builder& builder) const override {
    const Symbol& loop = builder.format()[id_];
    return count_.build(builder, id_) && builder.repeat(loop, [&] {
      const std::size_t first = builder.cells().size();
      return body_->build(builder) && (!count_.is_unsaid() || reads_as_repetition(builder, first));
    });
  }

 private:
  void parse_index(Parser& parser) const {
    if (!parser.scanner.accept_word("as")) return;
    const std::size_t start = parser.scanner.offset();
    const std::string name = parser.scanner.take_name();
    parser.scopes[id_].name = name;
    parser.scopes.bind(name, start, id_);
  }

  void parse_last_line(Scanner& scanner) {
    const std::size_t start = scanner.offset();
    std::istringstream words(scanner.accept_quoted().value_or(""));
    for (std::string word; words >> word;) last_line_.push_back(word);
    if (last_line_.empty()) scanner.reject_at(start, R"(expected the last line, as in "0 0")");
    if (!count_.is_unsaid()) {
      scanner.reject_at(start, R"(`until` goes with an interval: repeat [1, 100] until "0 0")");
    }
  }

  static void check_ends_input(Parser& parser, std::size_t start) {
    if (parser.scopes.current() != 0 || !parser.scanner.only_requirements_follow()) {
      parser.scanner.reject_at(start,
                               "this `repeat` reads to the end of the input, so it cannot "
                               "be in a block or have lines after it; add `until \"...\"`");
    }
  }

  /// With no count in the input, a repetition must not look like the end.
  bool reads_as_repetition(Builder& builder, std::size_t first) const {
    Writer writer(std::span(builder.cells()).subspan(first));
    body_->write(writer);
    const std::string_view text = writer.text();
    const std::string_view opening = text.substr(0, text.find('\n'));
    return (!opening.empty() && opening != fmt::to_string(fmt::join(last_line_, " "))) ||
           builder.dead_end(builder.format()[id_].offset);
  }

  std::vector<std::string> last_line_;
};

}  // namespace

ConstructPtr parse_repeat(Parser& parser) {
  const std::size_t start = parser.scanner.offset();
  parser.scanner.accept_word("repeat");
  parser.line_start = parser.scopes.next_id();
  return std::make_unique<Repeat>(parser, start);
}

}  // namespace lockstep::gen
