// `require COND`. The work of meeting it is done earlier, by the fields that it narrows.
#include "gen/constructs/condition.hpp"

namespace lockstep::gen {
namespace {

class Require : public Construct {
 public:
  explicit Require(Parser& parser) : condition_(parser, std::nullopt) {}

  void read(Reader& reader) const override { condition_.check(reader, reader.token_offset()); }

  void emit(Emitter& emitter) const override { condition_.emit(emitter); }

  void write(Writer& /*writer*/) const override {}

  bool build(Builder& builder) const override {
    return condition_.holds(builder.state()) || builder.dead_end(condition_.expr().offset);
  }

 private:
  Condition condition_;
};

}  // namespace

ConstructPtr parse_require(Parser& parser) {
  parser.scanner.accept_word("require");
  auto statement = std::make_unique<Require>(parser);
  parser.scanner.next_line();
  return statement;
}

}  // namespace lockstep::gen
