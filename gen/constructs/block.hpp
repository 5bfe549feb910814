#pragma once

#include "gen/constructs/grammar.hpp"

namespace lockstep::gen {

/// Statements, one after the other.
class Block : public Construct {
 public:
  void add(ConstructPtr statement) { statements_.push_back(std::move(statement)); }

  void read(Reader& reader) const override {
    for (const auto& statement : statements_) statement->read(reader);
  }

  void emit(Emitter& emitter) const override {
    for (const auto& statement : statements_) statement->emit(emitter);
  }

  void write(Writer& writer) const override {
    for (const auto& statement : statements_) statement->write(writer);
  }

  bool build(Builder& builder) const override {
    return std::ranges::all_of(statements_,
                               [&](const auto& statement) { return statement->build(builder); });
  }

 private:
  std::vector<ConstructPtr> statements_;
};

}  // namespace lockstep::gen
