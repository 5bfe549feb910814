// `s:string(n, "a-z")`.
#include "gen/constructs/string.hpp"

#include "base/text.hpp"

namespace lockstep::gen {
namespace {

/// The characters of "a-z0-9_", in that order and each once.
std::string expand_alphabet(Scanner& scanner, std::string_view text, std::size_t offset) {
  if (text.size() >= 5 && text.front() == '[' && text.back() == ']' && text[2] == '-') {
    const std::string inner = printable(text.substr(1, text.size() - 2));
    scanner.reject_at(
        offset,
        fmt::format(R"(write "{0}" with no brackets, or "[]{0}" to allow them too)", inner));
  }
  std::string alphabet;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    if (i + 2 < text.size() && text[i + 1] == '-') i += 2;
    const char last = text[i];
    if (first <= ' ' || last > '~') {
      scanner.reject_at(offset, "a string is one token of visible ASCII characters, with no space");
    }
    if (first > last) {
      scanner.reject_at(offset, fmt::format("the range {} runs backwards; a literal `-` goes "
                                            "first or last",
                                            printable(text.substr(i - 2, 3))));
    }
    for (char c = first; c <= last; ++c) {
      if (alphabet.find(c) == std::string::npos) alphabet += c;
    }
  }
  if (alphabet.empty()) scanner.reject_at(offset, R"(expected the characters, as in "a-z")");
  return alphabet;
}

}  // namespace

String::String(Parser& parser, const FieldName& name)
    : Sequence(parser, name, {parser, fmt::format("len({})", name.text)}) {}

void String::close(Parser& parser, const FieldName& name, std::string alphabet, std::string shown) {
  parser.scanner.expect(")");
  alphabet_ = std::move(alphabet);
  alphabet_text_ = std::move(shown);
  for (const char& c : alphabet_) codes_.push_back(token_code({&c, 1}));
  parser.scopes[id_].type = Expr::Type::text;
  parser.scopes[id_].codes = codes_;
  parser.scopes.bind(name.text, name.offset, id_);
  if (count_.is_unsaid() && parser.scopes[count_.expr().symbol].range.low == 0) {
    parser.line_ender = "a string that may be empty and has no stated length";
  }
}

void String::read(Reader& reader) const {
  const Symbol& symbol = reader.format()[id_];
  const bool absent = count_.is_unsaid()
                          ? count_.may_be_zero(reader.state()) && reader.at_line_end()
                          : reader.state().evaluate(count_.expr()) == 0;
  const std::string_view token = absent ? "" : reader.take(symbol);
  if (count_.is_unsaid()) count_.settle(reader, count_.reserve_cell(reader), std::ssize(token));
  const Value length = count_.start_reading(reader, id_);
  if (std::ssize(token) != length) {
    reader.reject(fmt::format("{} has {}, but must have {}{}", symbol.name,
                              counted(std::ssize(token), "character"), length,
                              reader.describe_values(count_.expr())));
  }
  for (std::size_t i = 0; i < token.size(); ++i) {
    const std::size_t rank = alphabet_.find(token[i]);
    if (rank == std::string::npos) {
      reader.reject_at(reader.token_offset() + i,
                       fmt::format(R"({}[{}] is `{}`, which is not in "{}")", symbol.name, i,
                                   printable(token.substr(i, 1)), alphabet_text_));
    }
    add(reader, static_cast<Value>(rank), codes_[rank]);
  }
  check(reader, token);
  reader.state().finish_sequence(id_, symbol.uses.keeps_elements ? token_code(token) : 0);
}

void String::emit(Emitter& emitter) const {
  const std::string label = emitter.label(id_);
  if (count_.is_unsaid()) {
    count_.emit_settle(emitter, fmt::format("take_string({}, !peek().empty())", label));
  }
  count_.emit_start(emitter, id_);
  const std::string string = emitter.variable(id_);
  if (!count_.is_unsaid()) emitter.line("take_string({}, {}.count != 0);", label, string);
  emitter.line("check_string({}, {}, {});", label, string, Emitter::literal(alphabet_));
  emit_check(emitter);
  if (std::ranges::count(emitter.format()[id_].uses.feeds, Feed::Per::element, &Feed::per) > 0) {
    emitter.block("for (const char& character : token)", [&] {
      emitter.line("{}.last = code({{&character, 1}});", string);
      emitter.feed(id_, Feed::Per::element);
    });
  }
  emitter.feed(id_, Feed::Per::field);
}

void String::write(Writer& writer) const {
  count_.write(writer);
  if (!writer.next_is(id_)) return;
  std::string& text = writer.token();
  while (writer.next_is(id_)) text += alphabet_[writer.take()];
}

bool String::build(Builder& builder) const {
  const auto length = count_.build(builder, id_);
  if (!length || !build_characters(builder, *length)) return false;
  Wide code = 0;
  if (builder.format()[id_].uses.keeps_elements) {
    std::string text;
    for (const Cell& cell : std::span(builder.cells()).last(*length)) text += alphabet_[cell.value];
    code = token_code(text);
  }
  builder.state().finish_sequence(id_, code);
  return true;
}

bool String::build_characters(Builder& builder, Value length) const {
  const Symbol& symbol = builder.format()[id_];
  for (Value i = 0; i < length; ++i)
    add_character(builder, builder.choose(symbol, ranks()).value());
  return true;
}

ConstructPtr parse_string(Parser& parser, const FieldName& name) {
  auto string = std::make_unique<String>(parser, name);
  Scanner& scanner = parser.scanner;
  if (!scanner.accept(",")) scanner.reject_unexpected(R"(`, "a-z"`)");
  const std::size_t start = scanner.offset();
  const std::string shown = scanner.accept_quoted().value_or("");
  string->close(parser, name, expand_alphabet(scanner, shown, start), shown);
  return string;
}

}  // namespace lockstep::gen
