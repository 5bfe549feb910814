#pragma once

#include "gen/constructs/domain.hpp"

namespace lockstep::gen {

/// `[a, b]` and its open forms, and `real([a, b], digits=2)`, whose cells hold hundredths.
class Number : public Domain {
 public:
  /// Both bounds are inclusive. `text` is how messages show the interval.
  Number(Expr low, Expr high, std::string text, Origin origin)
      : Domain(origin), low_(std::move(low)), high_(std::move(high)), text_(std::move(text)) {}

  static std::unique_ptr<Number> parse_interval(Parser& parser);
  /// Starts after the keyword.
  static std::unique_ptr<Number> parse_real(Parser& parser);

  void adopt(Parser& parser, SymbolId id) override;
  Expr inhabited() const override;
  Interval range(const State& state) const override {
    return Interval{state.evaluate(low_), state.evaluate(high_)} & limits_;
  }
  Value read(Reader& reader, const Symbol& symbol) const override;
  std::string reading(Emitter& emitter, SymbolId id) const override;
  void write(Value value, std::string& text) const override;

  /// Throws IllegalInput unless `value`, which messages show as `shown`, is in range.
  void check(Reader& reader, const Symbol& symbol, Wide value, std::string_view shown) const;
  /// The same range as C++ arguments: "low, high".
  std::string bounds(Emitter& emitter) const;

 private:
  Interval parse_narrowing(const Symbol& symbol, std::string_view text) const;

  Expr low_;
  Expr high_;
  std::string text_;
  /// 64 bits, or less after `--set`.
  Interval limits_ = Interval::of_values();
};

/// The numbers base..count-1+base: a vertex, or an element of a permutation.
std::unique_ptr<Number> positions(const Expr& count, int base, std::string text);

}  // namespace lockstep::gen
