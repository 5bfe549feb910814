#pragma once

#include <memory>
#include <string>

#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {

/// What one token may be: the part that single fields and list elements have in common.
class Domain {
 public:
  /// `--set` can narrow what a field declares, but not a tag, a constant or a vertex.
  enum class Origin : std::uint8_t { declared, implied };

  explicit Domain(Origin origin) : origin_(origin) {}
  virtual ~Domain() = default;

  /// Applies any `--set` for the newly declared `id`, and tells it its range and type.
  virtual void adopt(Parser& parser, SymbolId id) = 0;
  /// A condition under which `range` is not empty.
  virtual Expr inhabited() const { return Expr::number(1); }

  /// The values that a cell may hold at this point.
  virtual Interval range(const State& state) const = 0;
  /// What a cell's value is in expressions.
  virtual Wide meaning(Value value) const { return value; }

  virtual Value read(Reader& reader, const Symbol& symbol) const = 0;
  /// A C++ expression that reads the token, and gives its meaning.
  virtual std::string reading(Emitter& emitter, SymbolId id) const = 0;
  virtual void write(Value value, std::string& text) const = 0;

 protected:
  Origin origin_;
};

/// An interval, `real(...)` or a set of tokens.
std::unique_ptr<Domain> parse_domain(Parser& parser);

}  // namespace lockstep::gen
