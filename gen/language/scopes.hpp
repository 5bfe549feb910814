#pragma once

#include <map>
#include <string>
#include <vector>

#include "gen/language/scanner.hpp"

namespace lockstep::gen {

/// Declares a format's symbols, resolves names, and records how the symbols depend on each other.
class Scopes {
 public:
  using ScopeId = std::size_t;

  Scopes(Format& format, Scanner& scanner);

  /// Valid until the next declaration.
  Symbol& operator[](SymbolId id) { return format_.symbols[id]; }
  SymbolId next_id() const { return static_cast<SymbolId>(format_.symbols.size()); }

  /// Adds `symbol` at this point of the format, and fills in its id and surroundings.
  SymbolId declare(Symbol symbol);
  /// Gives a name a meaning to the end of the current scope. Refuses shadowing.
  void bind(const std::string& name, std::size_t offset, Expr meaning);
  void bind(const std::string& name, std::size_t offset, SymbolId id);
  /// Ends a symbol's name before its scope ends.
  void unbind(SymbolId id) { scopes_[current_].names.erase(format_[id].name); }
  /// Null if the name cannot be seen from `scope`.
  const Expr* find(const std::string& name, ScopeId scope) const;
  /// A list of words, whose name stands for each word and so is not bound outside it.
  std::optional<SymbolId> find_word_list(const std::string& name) const;
  [[noreturn]] void reject_unknown(const std::string& name, std::size_t offset) const;

  /// Opens the scope of a loop, or of a `case` line, whose tag is the next symbol.
  void open_loop(SymbolId loop);
  void open_case();
  void close();

  ScopeId current() const { return current_; }
  ScopeId scope_of(SymbolId id) const { return scope_of_[id]; }
  /// Where an aggregate may find its names: the current scope, and then each finished block in
  /// it with the scopes inside, the latest block first.
  std::vector<std::vector<ScopeId>> aggregate_candidates() const;
  /// The innermost block around a symbol, not counting the symbol itself.
  SymbolId loop_around(SymbolId id) const { return scopes_[scope_of(id)].loop; }
  bool is_open(SymbolId loop) const;
  /// The tag of the innermost open `case`.
  SymbolId tag() const { return scopes_[current_].tag; }

  /// Notes that `condition` must hold here. `line` is the first symbol of its line, if it is on
  /// one.
  void constrain(const Expr& condition, std::optional<SymbolId> line = std::nullopt);
  void set_bounds(SymbolId field, const Expr& low, const Expr& high);
  void set_count(SymbolId loop, const Expr& count);
  void mark_size(SymbolId id);

 private:
  struct Scope {
    ScopeId parent = 0;
    SymbolId loop = no_symbol;
    SymbolId tag = no_symbol;
    /// The loop or tag that opened it.
    SymbolId opener = no_symbol;
    std::map<std::string, Expr> names;
  };

  void open(Scope scope);
  /// Has the last field in a `where has(...)` or `where not has(...)` meet it.
  void steer_membership(const Expr& condition, SymbolId line);
  void note_counted(const Constraint& constraint, const Feed& feed);
  void attach(const Constraint& constraint, const Expr& part, bool in_aggregate);
  /// As `l <= n` does in `l:[1, n] r:[l, n]`. Checking it at every draw would be wasted time.
  bool repeats_upper_bound(const Expr& condition, SymbolId field) const;

  Format& format_;
  Scanner& scanner_;
  std::vector<Scope> scopes_;
  std::vector<ScopeId> scope_of_;
  std::map<SymbolId, Expr> upper_bounds_;
  ScopeId current_ = 0;
  int depth_ = 0;
};

}  // namespace lockstep::gen
