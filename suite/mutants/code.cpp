#include "suite/mutants/code.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::mutants {
namespace {

constexpr std::string_view long_symbols =
    "<<= >>= <=> ... -> :: ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^=";

bool is_word_part(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

/// One past the end of `ending`, or the end of the text.
std::size_t past(std::string_view text, std::string_view ending, std::size_t from) {
  const std::size_t at = text.find(ending, from);
  return at == std::string_view::npos ? text.size() : at + ending.size();
}

std::size_t length_of_number(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() &&
         (is_word_part(text[end]) || text[end] == '.' || text[end] == '\'' ||
          ((text[end] == '+' || text[end] == '-') && std::tolower(text[end - 1]) == 'e')))
    ++end;
  return end;
}

/// The token that `text` starts with.
Token first_token(std::string_view text) {
  if (text.starts_with("R\"")) {
    const std::size_t body = past(text, "(", 0);
    const std::string ending = ")" + std::string(text.substr(2, body - 3)) + '"';
    return {.text = text.substr(0, past(text, ending, body))};
  }
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return {.text = text.substr(0, end + 1)};
  }
  if (std::isdigit(static_cast<unsigned char>(text[0])))
    return {Token::Kind::number, text.substr(0, length_of_number(text))};
  if (is_word_part(text[0])) {
    while (end < text.size() && is_word_part(text[end])) ++end;
    return {Token::Kind::word, text.substr(0, end)};
  }
  for (end = 3; end > 1 && !Token{.text = text.substr(0, end)}.is(long_symbols);) --end;
  return {.text = text.substr(0, end)};
}

/// The length of the comment, the continued line or the space that `text` starts with.
std::size_t length_of_gap(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return past(text, "*/", 2);
  if (text.starts_with('\\')) return past(text, "\n", 0);
  return static_cast<signed char>(text[0]) <= ' ' ? 1 : 0;
}

bool pair_brackets(std::span<Token> tokens) {
  std::vector<Token*> open;
  for (Token& token : tokens) {
    if (token.is("( [ {")) open.push_back(&token);
    if (!token.is(") ] }")) continue;
    if (open.empty()) return false;
    open.back()->reach = &token - open.back();
    token.reach = -open.back()->reach;
    open.pop_back();
  }
  return open.empty();
}

/// A `<` opens a template's arguments if a `>` comes before anything that only expressions have.
void pair_angles(std::span<Token> tokens) {
  for (Token& token : tokens) {
    if (!token.is("<") || !(&token - 1)->is_word()) continue;
    int depth = 1;
    for (const Token* at = &token + 1; !at->text.empty() && depth > 0; at = at->next()) {
      if (at->is("; && || ? : ) ] { } = == != <= >= << and or")) break;
      depth += at->is("<") ? 1 : at->is(">") ? -1 : at->is(">>") ? -2 : 0;
      if (depth > 0 || (at + 1)->kind == Token::Kind::number) continue;
      token.reach = at - &token;
      (&token + token.reach)->reach = -token.reach;
    }
  }
}

}  // namespace

bool Token::is(std::string_view choices) const {
  for (std::size_t at = choices.find(text); !text.empty() && at != std::string_view::npos;
       at = choices.find(text, at + 1)) {
    const std::size_t after = at + text.size();
    if ((at == 0 || choices[at - 1] == ' ') && (after == choices.size() || choices[after] == ' '))
      return true;
  }
  return false;
}

const Token* find_outer(Tokens tokens, std::string_view choices) {
  const Token* const end = tokens.data() + tokens.size();
  const Token* at = tokens.data();
  while (at < end && !at->is(choices)) at = at->next();
  return std::min(at, end);
}

std::vector<Tokens> split_outer(Tokens tokens, std::string_view choices) {
  std::vector<Tokens> parts;
  const Token* const end = tokens.data() + tokens.size();
  for (const Token* at = tokens.data(); at <= end; at += parts.back().size() + 1)
    parts.emplace_back(at, find_outer({at, end}, choices));
  return parts;
}

bool has_any(Tokens tokens, std::string_view choices) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.is(choices); });
}

Code::Code(std::string_view text) : text_(text), tokens_(margin) {
  std::vector<std::vector<Token>> directives;
  bool is_in_directive = false;
  for (std::size_t at = 0; at < text.size();) {
    is_in_directive &= text[at] != '\n';
    if (const std::size_t gap = length_of_gap(text.substr(at)); gap > 0) {
      at += gap;
      continue;
    }
    Token token = first_token(text.substr(at));
    token.offset = at;
    at = token.end();
    if (token.is("#") && !std::exchange(is_in_directive, true)) directives.emplace_back();
    (is_in_directive ? directives.back() : tokens_).push_back(token);
  }
  if (!pair_brackets(tokens_)) tokens_.resize(margin);
  tokens_.insert(tokens_.end(), margin, {.offset = text.size()});
  pair_angles(tokens_);
  for (const std::vector<Token>& directive : directives) {
    if (directive.size() < 3 || !directive[1].is("define")) continue;
    std::vector<Token>& macro = macros_.emplace_back(margin);
    macro.insert(macro.end(), directive.begin() + 2, directive.end());
    macro.insert(macro.end(), margin, {.offset = directive.back().end()});
  }
}

std::vector<Tokens> Code::macros() const {
  std::vector<Tokens> all;
  all.reserve(macros_.size());
  for (const std::vector<Token>& macro : macros_)
    all.push_back(Tokens(macro).subspan(margin, macro.size() - 2 * margin));
  return all;
}

}  // namespace lockstep::mutants
