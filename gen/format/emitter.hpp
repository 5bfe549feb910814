#pragma once

#include <fmt/format.h>

#include <functional>
#include <set>
#include <string>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// What constructs write a validator's C++ through. That code mirrors `read`, and calls the
/// run-time support in gen/validator/prelude.cpp.in.
///
/// Users' text may reach the code only by way of `literal`, `variable` and `comment`.
class Emitter {
 public:
  /// The statements are indented by `depth` levels.
  Emitter(const Format& format, int depth) : format_(format), depth_(depth) {}

  const Format& format() const { return format_; }
  const std::string& statements() const { return statements_; }
  /// One for each variable that the statements use.
  std::vector<std::string> declarations() const;

  template <class... Args>
  void line(fmt::format_string<Args...> code, Args&&... args) {
    statements_.append(2 * static_cast<std::size_t>(depth_), ' ');
    statements_ += fmt::format(code, std::forward<Args>(args)...) + '\n';
  }
  /// `head`, and in braces what `body` emits.
  void block(std::string_view head, const std::function<void()>& body);
  /// Quotes the line of the format that holds `offset`, unless that was the last one quoted.
  void comment(std::size_t offset);

  /// These mirror State's `set`, the resets of `start_loop`, and `feed`.
  void set(SymbolId id, std::string_view value);
  void reset_aggregates(SymbolId loop);
  void feed(SymbolId anchor, Feed::Per per);

  /// An identifier that no keyword, macro or other symbol has.
  std::string variable(SymbolId id);
  /// The symbol's name, for messages.
  std::string label(SymbolId id) const { return literal(format_[id].name); }
  std::string expression(const Expr& expr);
  /// The Pool of a pool, a forest or a list.
  std::string pool(SymbolId id);
  /// A member of a pool, in braces.
  std::string tuple(const std::vector<Expr>& parts);

  static std::string literal(std::string_view text);
  static std::string literal(Wide number);
  /// A list in braces.
  static std::string literal(const std::vector<std::string>& texts);

 private:
  /// The expression, in parentheses if it has an operator.
  std::string operand(const Expr& expr);

  const Format& format_;
  int depth_;
  std::string statements_;
  std::set<SymbolId> used_;
  std::size_t quoted_line_ = std::string::npos;
};

}  // namespace lockstep::gen
