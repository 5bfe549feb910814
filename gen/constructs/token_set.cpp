#include "gen/constructs/token_set.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep::gen {
namespace {

constexpr std::size_t max_tokens = 1000;

}  // namespace

std::string list_of_tokens(const std::vector<std::string>& tokens) {
  if (tokens.size() == 1) return fmt::format("`{}`", shortened(tokens[0]));
  return shortened(fmt::format("one of {}", fmt::join(tokens, ", ")), 120);
}

TokenSet::TokenSet(Scanner& scanner, Origin origin) : Domain(origin) {
  const bool braced = scanner.accept("{");
  do {
    const std::size_t start = scanner.offset();
    std::string token = scanner.take_token();
    if (std::ranges::find(tokens_, token) != tokens_.end()) {
      scanner.reject_at(start, fmt::format("`{}` is in this set twice", shortened(token)));
    }
    if (tokens_.size() == max_tokens) {
      scanner.reject_at(start, fmt::format("a set may have at most {} tokens", max_tokens));
    }
    tokens_.push_back(std::move(token));
  } while (braced && scanner.accept(","));
  if (braced && !scanner.accept("}")) scanner.reject_unexpected("`,` or `}`");
}

std::optional<Value> TokenSet::find(std::string_view token) const {
  auto found = std::ranges::find(tokens_, token);
  if (found == tokens_.end()) {
    if (const auto number = parse_integer(token)) {
      found = tokens_.begin() + (std::ranges::find(codes_, *number) - codes_.begin());
    }
  }
  return found == tokens_.end() ? std::nullopt : std::optional(found - tokens_.begin());
}

void TokenSet::narrow(const Symbol& symbol, const std::string& kept) {
  // A token may itself hold a comma.
  std::vector<std::string> named = {kept};
  if (std::ranges::count(tokens_, kept) == 0) {
    named = {""};
    for (const char c : kept) c == ',' ? named.emplace_back() : named.back() += c;
  }
  for (const std::string& token : named) {
    if (std::ranges::count(tokens_, token) > 0) continue;
    fail("--set {}={}: expected {}", symbol.name, kept, list_of_tokens(tokens_));
  }
  std::erase_if(tokens_, [&](const std::string& t) { return std::ranges::count(named, t) == 0; });
}

void TokenSet::adopt(Parser& parser, SymbolId id) {
  Symbol& symbol = parser.scopes[id];
  if (const auto kept = origin_ == Origin::declared ? parser.narrowing(symbol) : std::nullopt) {
    narrow(symbol, *kept);
  }
  for (const std::string& token : tokens_) codes_.push_back(token_code(token));
  symbol.range = {std::ranges::min(codes_), std::ranges::max(codes_)};
  if (!Interval::of_values().contains(symbol.range.high)) symbol.type = Expr::Type::text;
  if (symbol.kind == Symbol::Kind::number) symbol.kind = Symbol::Kind::token;
  symbol.token_count = std::ssize(tokens_);
  symbol.codes = codes_;
}

std::string TokenSet::reading(Emitter& emitter, SymbolId id) const {
  return fmt::format("one_of({}, {})", emitter.label(id), Emitter::literal(tokens_));
}

Value TokenSet::read(Reader& reader, const Symbol& symbol) const {
  const std::string_view token = reader.take(symbol);
  if (const auto rank = find(token)) return *rank;
  reader.reject(
      origin_ == Origin::declared
          ? fmt::format("{} is `{}`, but must be {}", reader.describe(symbol), shortened(token),
                        list_of_tokens(tokens_))
          : fmt::format("expected {}, found `{}`", list_of_tokens(tokens_), shortened(token)));
}

}  // namespace lockstep::gen
