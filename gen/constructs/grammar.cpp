#include "gen/constructs/grammar.hpp"

#include <array>
#include <ranges>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/constructs/block.hpp"
#include "gen/constructs/scalar.hpp"
#include "gen/constructs/token_set.hpp"

namespace lockstep::gen {
namespace {

#define LOCKSTEP_ROW(word, parse) std::pair{std::string_view(word), &(parse)},
constexpr std::array statements{LOCKSTEP_STATEMENTS(LOCKSTEP_ROW)};
constexpr std::array fields{LOCKSTEP_FIELDS(LOCKSTEP_ROW)};
constexpr std::array tuples{LOCKSTEP_TUPLES(LOCKSTEP_ROW)};
constexpr std::array collections{LOCKSTEP_COLLECTIONS(LOCKSTEP_ROW)};

std::vector<std::string> keywords_of(const auto& table) {
  const auto words = std::views::keys(table);
  return {words.begin(), words.end()};
}

ConstructPtr parse_statement(Parser& parser) {
  const std::string_view word = parser.scanner.peek_word();
  const bool is_field = trimmed(parser.scanner.rest().substr(word.size())).starts_with(':');
  for (const auto& [keyword, parse] : statements) {
    if (word == keyword && !is_field) return parse(parser);
  }
  if (const auto near = suggestion(word, keywords_of(statements)); !near.empty() && !is_field) {
    parser.scanner.reject(fmt::format("unknown word `{}`{}", word, near));
  }
  return parse_line(parser);
}

/// The construct of `table` whose word and `(` come next, or null.
ConstructPtr parse_call(const auto& table, Parser& parser, const auto& names) {
  for (const auto& [keyword, parse] : table) {
    if (parser.scanner.accept_call(keyword)) return parse(parser, names);
  }
  return nullptr;
}

/// From after the parenthesis of `(u, v):pick(f)`.
ConstructPtr parse_tuple(Parser& parser) {
  Scanner& scanner = parser.scanner;
  std::vector<FieldName> names;
  do {
    const std::size_t start = scanner.offset();
    names.push_back({scanner.take_name(), start});
  } while (scanner.accept(","));
  scanner.expect(")");
  scanner.expect(":");
  if (ConstructPtr tuple = parse_call(tuples, parser, names)) return tuple;
  scanner.reject_unexpected(
      fmt::format("one of {}, as in (u, v):pick(f)", fmt::join(keywords_of(tuples), ", ")));
}

void check_narrowings(const Parser& parser) {
  const std::vector<std::string>& names = parser.narrowable;
  for (const auto& [name, value] : parser.narrowings) {
    if (std::ranges::find(names, name) != names.end()) continue;
    const std::string near = suggestion(name, names);
    fail("--set {}={}: {} has no field `{}` to narrow{}", name, value, parser.format.name, name,
         near.empty() ? fmt::format("; it has {}", fmt::join(names, ", ")) : near);
  }
}

}  // namespace

ConstructPtr parse_block(Parser& parser, int outer_indent) {
  auto block = std::make_unique<Block>();
  const int indent = parser.scanner.indent();
  while (parser.scanner.indent() > outer_indent) {
    if (parser.scanner.indent() > indent) {
      parser.scanner.reject("this line is indented, but only `repeat` and `case` open a block");
    }
    if (parser.scanner.indent() < indent) {
      parser.scanner.reject("this line's indentation matches no block around it");
    }
    block->add(parse_statement(parser));
  }
  return block;
}

ConstructPtr parse_field(Parser& parser) {
  Scanner& scanner = parser.scanner;
  const std::size_t start = scanner.offset();
  if (scanner.rest().starts_with('"')) {
    auto token = std::make_unique<TokenSet>(scanner, Domain::Origin::implied);
    return std::make_unique<Scalar>(parser, FieldName{scanner.text_since(start), start},
                                    std::move(token));
  }
  if (scanner.accept("(")) return parse_tuple(parser);
  if (scanner.peek_word().empty()) scanner.reject_unexpected("a field, such as `n:[1, 100]`");
  // What compares, and declares nothing, is a condition that lacks its keyword.
  const std::string_view line = scanner.rest().substr(0, scanner.rest().find_first_of("#\n"));
  if (line.find_first_of(":\"") == std::string_view::npos &&
      line.find_first_of("<>=") != std::string_view::npos) {
    scanner.reject_at(start,
                      "a condition goes after `where` on the line of its fields, or after "
                      "`require` on a line of its own");
  }
  const FieldName name{scanner.take_name(), start};
  if (!scanner.accept(":")) {
    scanner.reject_at(start, fmt::format("`{0}` needs a domain, as in `{0}:[1, 100]`; for the "
                                         "word itself, write \"{0}\"",
                                         name.text));
  }
  if (ConstructPtr tuple = parse_call(tuples, parser, std::vector{name})) return tuple;
  const std::string_view word = scanner.peek_word();
  for (const auto& [keyword, parse] : fields) {
    if (!scanner.accept_word(keyword)) continue;
    scanner.expect("(");
    return parse(parser, name);
  }
  if (std::ranges::count(keywords_of(statements), word) > 0) {
    scanner.reject(fmt::format("`{}` has no name, and starts a line of its own", word));
  }
  if (std::ranges::count(keywords_of(collections), word) > 0) {
    scanner.reject(
        fmt::format("a {0} is no part of the input; write `let {1} = {0}(...)`", word, name.text));
  }
  if (!word.empty() && word != "real") {
    auto known = keywords_of(fields);
    known.insert(known.end(), {"pick", "real"});
    const std::string near = suggestion(word, known);
    scanner.reject(fmt::format(
        "unknown kind of field `{}`{}", word,
        near.empty() ? fmt::format("; use [a, b], {{a, b}}, {}", fmt::join(known, ", ")) : near));
  }
  auto field = std::make_unique<Scalar>(parser, name, parse_domain(parser));
  parser.scopes.bind(name.text, name.offset, field->id());
  return field;
}

ConstructPtr parse_collection_start(Parser& parser, const FieldName& name) {
  return parse_call(collections, parser, name);
}

Format parse_format(std::string text, std::string name, const Narrowings& narrowings) {
  if (text.size() > max_format_bytes) {
    fail("{} is larger than the limit of {} bytes for a format", name, max_format_bytes);
  }
  Format format{.name = std::move(name), .text = plain_text(std::move(text))};
  Parser parser{.format = format, .narrowings = narrowings};
  format.root = parse_block(parser, -1);
  for (bool has_news = true; std::exchange(has_news, false);) {
    for (const auto& job : parser.at_end) has_news |= job();
  }
  check_narrowings(parser);
  return format;
}

}  // namespace lockstep::gen
