// Naming pools and their members, and learning from each use what a pool holds.
#include <fmt/format.h>

#include "base/text.hpp"
#include "gen/format/estimate.hpp"
#include "gen/format/pool.hpp"
#include "gen/language/parser.hpp"

namespace lockstep::gen {
namespace {

/// A `pick` must be able to write the word as one token.
void check_is_token(Parser& parser, const Expr& word) {
  if (word.op == Expr::Op::constant) {
    if (word.word.empty() || word.word.find_first_of(" \t") != std::string::npos) {
      parser.scanner.reject_at(word.offset, "a word in a pool cannot be empty or hold a space");
    }
    parser.words.push_back(word.word);
  }
  if (word.op != Expr::Op::whole) return;
  const Symbol& whole = parser.scopes[word.symbol];
  if (!whole.is_string()) {
    parser.scanner.reject_at(
        word.offset,
        fmt::format("a list is not one member; start the pool with pool({})", whole.name));
  }
  if (static_range(parser.format, whole.count).low < 1) {
    parser.scanner.reject_at(word.offset, "a string that may be empty cannot go into a pool");
  }
}

/// If `part` is a position or a repetition's number, erasing must renumber what is picked too.
void note_position(const Format& format, const Expr& part, PoolType::Column& column) {
  const auto affine = as_affine(part);
  if (!affine || affine->slope != 1 || column.base) return;
  const Symbol& source = format[affine->symbol];
  if (source.kind == Symbol::Kind::loop && source.counted_by) {
    column.base = static_cast<int>(affine->offset);
    column.bounded_by = {source.counted_by->symbol};
  } else if (source.role.base && affine->offset == 0) {
    column.base = source.role.base;
    column.bounded_by = source.bounded_by;
  }
}

}  // namespace

SymbolId parse_collection(Parser& parser) {
  const std::size_t start = parser.scanner.offset();
  const std::string name = parser.scanner.take_name();
  const Expr* meaning = parser.scopes.find(name, parser.scopes.current());
  const auto words = parser.scopes.find_word_list(name);
  if (meaning == nullptr && !words) parser.scopes.reject_unknown(name, start);
  if (meaning == nullptr || meaning->op == Expr::Op::symbol) {
    Symbol& symbol = parser.scopes[meaning == nullptr ? *words : meaning->symbol];
    if (symbol.pool) return symbol.id;
    if (symbol.kind == Symbol::Kind::sequence || symbol.is_word_list()) {
      symbol.uses.keeps_elements = true;
      return symbol.id;
    }
  }
  parser.scanner.reject_at(
      start, fmt::format("`{}` is not a pool or a list; start one with `let s = pool()`", name));
}

PoolType::Column column_of_list(const Symbol& list) {
  return {.holds_words = list.type == Expr::Type::text,
          .digits = list.digits,
          .base = list.role.base,
          .bounded_by = list.bounded_by};
}

std::vector<PoolType::Column> columns_of(Parser& parser, SymbolId collection, std::size_t count,
                                         std::size_t offset) {
  if (count > max_columns) {
    parser.scanner.reject_at(offset, fmt::format("a tuple has at most {} parts", max_columns));
  }
  Symbol& symbol = parser.scopes[collection];
  if (!symbol.pool) symbol.uses.as_pool = true;
  if (symbol.pool && symbol.pool->columns.empty()) symbol.pool->columns.resize(count);
  auto columns = symbol.pool ? symbol.pool->columns : std::vector{column_of_list(symbol)};
  if (columns.size() != count) {
    parser.scanner.reject_at(offset, fmt::format("a member of `{}` has {}, not {}", symbol.name,
                                                 counted(std::ssize(columns), "part"), count));
  }
  return columns;
}

std::vector<Expr> parse_member(Parser& parser, SymbolId collection,
                               const std::function<Expr()>& parse_part) {
  Scanner& scanner = parser.scanner;
  const std::size_t start = scanner.offset();
  const bool is_tuple = scanner.rest().starts_with('(') && scanner.bracket_holds_comma();
  if (is_tuple) scanner.expect("(");
  std::vector<Expr> member;
  do {
    member.push_back(parse_part());
  } while (is_tuple && scanner.accept(","));
  if (is_tuple) scanner.expect(")");

  auto& pool = parser.scopes[collection].pool;
  if (pool && pool->columns.empty()) {
    for (const Expr& part : member) pool->columns.push_back({.digits = part.digits});
  }
  const auto columns = columns_of(parser, collection, member.size(), start);
  for (std::size_t i = 0; i < member.size(); ++i) {
    Expr& part = member[i];
    const bool needs_number = columns[i].digits > 0 || (pool && pool->is_forest());
    if (part.type == Expr::Type::condition || (needs_number && part.type != Expr::Type::number)) {
      scanner.reject_at(part.offset,
                        needs_number ? "expected a number" : "expected a number or a word");
    }
    if (part.digits > columns[i].digits) {
      scanner.reject_at(part.offset,
                        fmt::format("this has more decimals than the first use of `{}` had",
                                    parser.scopes[collection].name));
    }
    part = with_digits(std::move(part), columns[i].digits);
  }
  return member;
}

void note_added(Parser& parser, SymbolId pool, const std::vector<Expr>& member) {
  for (std::size_t i = 0; i < member.size(); ++i) {
    PoolType::Column& column = parser.scopes[pool].pool->columns[i];
    if (member[i].type == Expr::Type::text) {
      check_is_token(parser, member[i]);
      column.holds_words = true;
    } else {
      note_position(parser.format, member[i], column);
    }
    if (member[i].op != Expr::Op::symbol) continue;
    // What a `pick` gives may yet turn out to be a word.
    parser.at_end.emplace_back([&scopes = parser.scopes, pool, i, source = member[i].symbol] {
      return scopes[source].type == Expr::Type::text &&
             !std::exchange(scopes[pool].pool->columns[i].holds_words, true);
    });
  }
}

}  // namespace lockstep::gen
