#pragma once

#include "gen/constructs/sequence.hpp"

namespace lockstep::gen {

/// One token of characters. A cell holds a character's rank in the alphabet. `brackets` and
/// `digits` are strings with a further rule.
class String : public Sequence {
 public:
  /// Parses the length. `close` must follow.
  String(Parser& parser, const FieldName& name);
  /// Takes the closing parenthesis. `shown` is how messages spell the alphabet.
  void close(Parser& parser, const FieldName& name, std::string alphabet, std::string shown);

  void read(Reader& reader) const override;
  void emit(Emitter& emitter) const override;
  void write(Writer& writer) const override;
  bool build(Builder& builder) const override;

 protected:
  /// The further rule, for a token that has the right length and characters.
  virtual void check(Reader& /*reader*/, std::string_view /*token*/) const {}
  virtual void emit_check(Emitter& /*emitter*/) const {}
  virtual bool build_characters(Builder& builder, Value length) const;

  const std::string& alphabet() const { return alphabet_; }
  Interval ranks() const { return {0, std::ssize(alphabet_) - 1}; }
  void add_character(Builder& builder, Value rank) const { add(builder, rank, codes_[rank]); }

 private:
  std::string alphabet_text_;
  std::string alphabet_;
  std::vector<Wide> codes_;
};

}  // namespace lockstep::gen
