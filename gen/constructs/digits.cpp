// `x:digits([1, 1e5])`: a positive whole number of any length, as a string.
#include "gen/constructs/string.hpp"

namespace lockstep::gen {
namespace {

class Digits : public String {
 public:
  Digits(Parser& parser, const FieldName& name) : String(parser, name) {
    close(parser, name, "0123456789", "0-9");
    parser.scopes.constrain(Expr::binary(Expr::Op::less_equal, Expr::number(1), count_.expr()),
                            parser.line_start);
  }

 private:
  static constexpr const char* complaint = "this number must start with a digit from 1 to 9";

  void check(Reader& reader, std::string_view token) const override {
    if (token.empty() || token[0] == '0') reader.reject(complaint);
  }

  void emit_check(Emitter& emitter) const override {
    emitter.line("require(!token.empty() && token[0] != '0', {});", Emitter::literal(complaint));
  }

  bool build_characters(Builder& builder, Value length) const override {
    const Symbol& symbol = builder.format()[id_];
    if (length == 0) return builder.dead_end(symbol.offset);
    add_character(builder, builder.choose(symbol, {1, 9}).value());
    return String::build_characters(builder, length - 1);
  }
};

}  // namespace

ConstructPtr parse_digits(Parser& parser, const FieldName& name) {
  return std::make_unique<Digits>(parser, name);
}

}  // namespace lockstep::gen
