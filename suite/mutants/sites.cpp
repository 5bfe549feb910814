#include "suite/mutants/sites.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::mutants {
namespace {

using Kind = Site::Kind;

bool is_declaration(Tokens tokens) {
  if (tokens[0].is("delete new throw not")) return false;
  if (tokens[0].is("auto const static struct enum using typedef static_assert decltype"))
    return true;
  const Token* at = tokens.data();
  // A type's name, such as std::vector<int>::iterator.
  while (at->is_word()) {
    at = (at + 1)->is("<") && (at + 1)->reach > 0 ? (at + 1)->next() : at + 1;
    if (!at->is("::")) break;
    ++at;
  }
  if (at == tokens.data()) return false;
  while (at->is("* &")) ++at;
  return at->is_word() && !at->is("and or");
}

/// The opening brace of the lambda that starts at `token`. Null if none does.
const Token* lambda_body(const Token& token, const Token* end) {
  const Token& before = *(&token - 1);
  if (!token.is("[") || before.is(") ] > &") || (before.is_word() && !before.is("return")))
    return nullptr;
  const Token* const body = find_outer({&token, end}, "{ ) ,");
  return body < end && body->is("{") ? body : nullptr;
}

class Walker {
 public:
  explicit Walker(const Code& code) {
    for (const Tokens macro : code.macros()) {
      if (has_any(macro, "for while")) loop_macros_.insert(macro[0].text);
      if (has_any(macro, "; { if") || macro.size() == 1) statement_macros_.insert(macro[0].text);
    }
    scope(code.tokens());
  }

  std::vector<Site> sites;

 private:
  /// A file, a namespace or a class.
  void scope(Tokens tokens) {
    const Token* start = tokens.data();
    for (const Token* at = start; at < tokens.data() + tokens.size(); at = at->next()) {
      if (at->is(";")) start = at + 1;
      // A constructor may set its members in braces.
      if (!at->is("{") || ((at - 1)->is_word() && (at - 2)->is(", :") && has_any({start, at}, "(")))
        continue;
      const Tokens head(std::exchange(start, at->next()), at);
      if (has_any(head, "constexpr consteval enum") || (at - 1)->is("= ]")) continue;
      if (has_any(head, "(")) {
        block(inside(*at));
      } else if (has_any(head, "struct class union namespace extern")) {
        scope(inside(*at));
      }
    }
  }

  void block(Tokens tokens) {
    const Token* const end = tokens.data() + tokens.size();
    for (const Token* at = tokens.data(); at < end;) at = statement(at, end);
  }

  /// Returns where the next one starts. What `if` or a loop governs counts as the next.
  const Token* statement(const Token* at, const Token* end) {
    if (at->is("{")) block(inside(*at));
    if (at->is("{ ; else do try")) return at->next();
    if (at->is("case default") || (at + 1)->is(":")) return find_outer({at, end}, ":") + 1;
    if (at->is("if") && (at + 1)->is("constexpr")) return (at + 2)->next();
    if (const Token* const bracket = at + 1; bracket->is("(") && is_head(*at)) {
      head(*at, inside(*bracket));
      return bracket->next();
    }
    const Token* const semicolon = find_outer({at, end}, ";");
    if (at->is("struct class")) {
      scope({at, semicolon});
    } else if (at->is("return break continue")) {
      add(Kind::jump, {at, std::min(semicolon + 1, end)});
    } else if (!statement_macros_.contains(at->text)) {
      simple(Kind::statement, {at, semicolon});
    }
    return semicolon + 1;
  }

  bool is_head(const Token& word) const {
    const Token& after = *(&word + 1)->next();
    return word.is("if while for switch catch") || loop_macros_.contains(word.text) ||
           (word.is_word() && !word.is("return") && (after.is("{") || after.is_word()));
  }

  void head(const Token& word, Tokens tokens) {
    const std::vector<Tokens> parts = split_outer(tokens, ";");
    if (word.is("for") && parts.size() == 3) {
      simple(Kind::effect, parts[0]);
      add(Kind::loop, parts[1]);
      simple(Kind::effect, parts[2]);
    } else if (word.is("if while") && !parts.back().empty() && !is_declaration_here(parts.back())) {
      add(word.is("if") ? Kind::branch : Kind::loop, parts.back());
    } else if (loop_macros_.contains(word.text)) {
      const std::vector<Tokens> arguments = split_outer(tokens, ",");
      for (const Tokens bound : std::span(arguments).subspan(1)) add(Kind::value, bound);
    }
  }

  /// In a condition, `a * b` and `a & b` are far more often arithmetic.
  static bool is_declaration_here(Tokens tokens) {
    return is_declaration(tokens) && has_any(tokens, "=");
  }

  void simple(Kind kind, Tokens tokens) {
    if (tokens.empty() || !is_declaration(tokens)) return add(kind, tokens);
    if (has_any(tokens, "constexpr using typedef enum")) return;
    for (const Tokens declarator : split_outer(tokens, ",")) {
      const std::vector<Tokens> sides = split_outer(declarator, "=");
      const bool is_plain = sides.size() == 2 && !sides[1].empty() && !sides[1][0].is("{") &&
                            !has_any(sides[0], "& && static");
      if (is_plain) add(Kind::value, sides[1]);
      if (!is_plain) walk_lambdas(declarator);
    }
  }

  /// Returns whether there was any.
  bool walk_lambdas(Tokens tokens) {
    bool has_one = false;
    const Token* const end = tokens.data() + tokens.size();
    for (const Token* at = tokens.data(); at < end; ++at) {
      const Token* const body = lambda_body(*at, end);
      if (body == nullptr) continue;
      has_one = true;
      block(inside(*body));
      at = body + body->reach;
    }
    return has_one;
  }

  void add(Kind kind, Tokens tokens) {
    if (!tokens.empty() && !walk_lambdas(tokens)) sites.push_back({kind, tokens});
  }

  std::set<std::string_view> loop_macros_;
  std::set<std::string_view> statement_macros_;
};

}  // namespace

std::vector<Site> sites_of(const Code& code) { return Walker(code).sites; }

}  // namespace lockstep::mutants
