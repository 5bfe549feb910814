#pragma once

#include <vector>

#include "gen/constructs/domain.hpp"

namespace lockstep::gen {

/// `{-1, 0, T}`, a constant, or a case's tag. A cell holds the token's rank, so the first is the
/// simplest.
class TokenSet : public Domain {
 public:
  /// A set in braces, or else a single token.
  TokenSet(Scanner& scanner, Origin origin);

  const std::vector<std::string>& tokens() const { return tokens_; }
  /// The rank of `token`, where +1 and 01 will do for 1.
  std::optional<Value> find(std::string_view token) const;

  void adopt(Parser& parser, SymbolId id) override;
  Interval range(const State& /*state*/) const override { return {0, std::ssize(tokens_) - 1}; }
  Wide meaning(Value value) const override { return codes_[value]; }
  Value read(Reader& reader, const Symbol& symbol) const override;
  std::string reading(Emitter& emitter, SymbolId id) const override;
  void write(Value value, std::string& text) const override { text += tokens_[value]; }

 private:
  /// Keeps the tokens that `--set` lists.
  void narrow(const Symbol& symbol, const std::string& kept);

  std::vector<std::string> tokens_;
  std::vector<Wide> codes_;
};

/// "`a`", or "one of a, b, c".
std::string list_of_tokens(const std::vector<std::string>& tokens);

}  // namespace lockstep::gen
