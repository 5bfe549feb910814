#pragma once

#include "gen/constructs/domain.hpp"

namespace lockstep::gen {

/// A field of one token.
class Scalar : public Construct {
 public:
  /// Declares the field. Binding its name is left to the caller.
  Scalar(Parser& parser, const FieldName& name, std::unique_ptr<Domain> domain);

  SymbolId id() const { return id_; }

  void read(Reader& reader) const override;
  void emit(Emitter& emitter) const override;
  void write(Writer& writer) const override;
  bool build(Builder& builder) const override;
  /// Makes the cell, or is false if there is no value.
  bool place(Builder& builder, std::optional<Value> value) const;

 private:
  std::unique_ptr<Domain> domain_;
  SymbolId id_;
};

/// A field whose loop has settled its value already, and left that in the draft.
class SettledScalar : public Scalar {
 public:
  using Scalar::Scalar;
  bool build(Builder& builder) const override { return place(builder, builder.take_wish(id())); }
};

}  // namespace lockstep::gen
