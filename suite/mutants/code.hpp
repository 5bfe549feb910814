// C or C++ as tokens. That is enough for mutating it: the compiler has the last word on each guess.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::mutants {

struct Token {
  enum class Kind { word, number, other };

  Kind kind = Kind::other;
  std::string_view text;
  std::size_t offset = 0;
  /// For a bracket, a template's included: how many tokens away its partner is. Otherwise 0.
  std::ptrdiff_t reach = 0;

  std::size_t end() const { return offset + text.size(); }
  bool is_word() const { return kind == Kind::word; }
  /// Whether it is one of these, which spaces separate.
  bool is(std::string_view choices) const;
  /// The next token that is not inside this one's brackets.
  const Token* next() const { return this + std::max<std::ptrdiff_t>(reach, 0) + 1; }
};

/// A run of one Code's tokens. There are `margin` more on either side, if only empty ones.
using Tokens = std::span<const Token>;
inline constexpr std::size_t margin = 4;

/// The first of `choices` outside any bracket, or else the end.
const Token* find_outer(Tokens tokens, std::string_view choices);
/// The parts between those.
std::vector<Tokens> split_outer(Tokens tokens, std::string_view choices);
bool has_any(Tokens tokens, std::string_view choices);
/// What an opening bracket holds.
inline Tokens inside(const Token& bracket) { return {&bracket + 1, bracket.next() - 1}; }

class Code {
 public:
  /// The text must outlive it.
  explicit Code(std::string_view text);

  std::string_view text() const { return text_; }
  /// Without the preprocessor's lines. None if the brackets do not pair up.
  Tokens tokens() const { return Tokens(tokens_).subspan(margin, tokens_.size() - 2 * margin); }
  /// Each `#define`, from its name on.
  std::vector<Tokens> macros() const;

 private:
  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<std::vector<Token>> macros_;
};

}  // namespace lockstep::mutants
