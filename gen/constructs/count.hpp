#pragma once

#include "gen/constructs/number.hpp"
#include "gen/constructs/scalar.hpp"

namespace lockstep::gen {

/// How long a list, string or loop is: an expression, or an interval if the input does not say.
/// An unsaid count still gets a size field and a cell, so it scales and shrinks like any other.
class Count {
 public:
  explicit Count(Expr fixed) : expr_(std::move(fixed)) {}
  /// `name` is for the size field of an unsaid count.
  Count(Parser& parser, const std::string& name);

  const Expr& expr() const { return expr_; }
  bool is_unsaid() const { return unsaid_ != nullptr; }
  /// For an unsaid count. If so, a blank line is the empty list, and is not passed over.
  bool may_be_zero(const State& state) const { return domain_->range(state).contains(0); }

  /// For a said or settled count: checks it, starts the loop and returns it.
  Value start_reading(Reader& reader, SymbolId loop) const;
  /// For an unsaid one: holds a cell for it, and returns the cell's place.
  std::size_t reserve_cell(Reader& reader) const;
  /// Checks the count that was found, and fills in the cell.
  void settle(Reader& reader, std::size_t cell, Value found) const;

  /// The validator's `start_reading`, and its `settle` for the C++ expression `found`.
  void emit_start(Emitter& emitter, SymbolId loop) const;
  void emit_settle(Emitter& emitter, std::string_view found) const;

  void write(Writer& writer) const;
  /// Starts the loop and returns the count; nothing at a dead end.
  std::optional<Value> build(Builder& builder, SymbolId loop) const;

 private:
  Expr expr_;
  std::unique_ptr<Scalar> unsaid_;
  const Number* domain_ = nullptr;
};

}  // namespace lockstep::gen
