#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// Walks over a format's text, line by line and token by token. Comments and blank lines are
/// never seen. Every error shows its place.
class Scanner {
 public:
  explicit Scanner(const Format& format);

  /// The indentation of the current line, with tabs to multiples of 8; -1 after the last.
  int indent() const { return line_ < lines_.size() ? lines_[line_].indent : -1; }
  /// Requires that the current line has been used up.
  void next_line();

  bool at_line_end() { return rest().empty(); }
  /// What is left of the line, from its next token.
  std::string_view rest();
  std::size_t offset();
  std::size_t line_offset() const { return lines_[line_].begin; }
  void rewind(std::size_t offset) { position_ = offset; }
  std::string text_since(std::size_t offset) const;

  bool accept(std::string_view punctuation);
  void expect(std::string_view punctuation);
  /// The operation of the first of these spellings that comes next.
  std::optional<Expr::Op> accept_operator(
      std::initializer_list<std::pair<std::string_view, Expr::Op>> known);
  /// Empty if no word comes next.
  std::string_view peek_word();
  bool accept_word(std::string_view word);
  /// The word and an opening parenthesis. Without one, the word may be a name.
  bool accept_call(std::string_view word);
  /// A word that is not a keyword.
  std::string take_name();
  /// Text in double quotes, where \" and \\ stand for themselves.
  std::optional<std::string> accept_quoted();
  /// One token of an input: quoted, or bare up to a space, comma or closing brace.
  std::string take_token();

  /// Whether a bracket opens next and holds a comma of its own.
  bool bracket_holds_comma();
  /// Whether the current line and all after it are `require` lines.
  bool only_requirements_follow() const;
  /// Whether some `then` assigns to `name`.
  bool is_assigned(std::string_view name) const;

  [[noreturn]] void reject(std::string_view cause) { reject_at(offset(), cause); }
  [[noreturn]] void reject_at(std::size_t offset, std::string_view cause) const;
  /// "expected `what`, found ...", with advice on the usual slips.
  [[noreturn]] void reject_unexpected(std::string_view what);

 private:
  struct Line {
    std::size_t begin;
    std::size_t end;
    int indent;
  };

  const Format& format_;
  std::vector<Line> lines_;
  std::size_t line_ = 0;
  std::size_t position_ = 0;
};

/// The reserved words. None may be added: a stored format may have a field of that name.
bool is_keyword(std::string_view word);

}  // namespace lockstep::gen
