// `p:permutation(n)` and `permutation(n, base=0)`.
#include "gen/constructs/sequence.hpp"

namespace lockstep::gen {
namespace {

class Permutation : public Sequence {
 public:
  Permutation(Parser& parser, const FieldName& name)
      : Sequence(parser, name, Count(parse_whole_number(parser))),
        base_(parse_base_and_close(parser)),
        domain_(positions(count_.expr(), base_, "the permutation's range")) {
    domain_->adopt(parser, id_);
    parser.scopes.bind(name.text, name.offset, id_);
  }

  void read(Reader& reader) const override {
    const Symbol& symbol = reader.format()[id_];
    const Value count = count_.start_reading(reader, id_);
    std::vector<bool> seen(count);
    for (Value i = 0; i < count; ++i) {
      const Value value = domain_->read(reader, symbol);
      if (seen[value - base_]) {
        reader.reject(fmt::format("{} is not a permutation: {} appears twice", symbol.name, value));
      }
      seen[value - base_] = true;
      add(reader, value, value);
    }
    reader.state().finish_sequence(id_);
  }

  void emit(Emitter& emitter) const override {
    emit_tokens(emitter, *domain_, {"{0}.require_new({0}.last);"});
  }

  void write(Writer& writer) const override { write_tokens(writer, *domain_); }

  /// Any wishes make a permutation: the one that orders its elements as they are ordered.
  bool build(Builder& builder) const override {
    const Symbol& symbol = builder.format()[id_];
    const auto count = count_.build(builder, id_);
    if (!count) return false;
    const Interval range{0, *count - 1};
    std::vector<Value> order;
    while (const auto wish = builder.take_wish(id_)) order.push_back(*wish);
    if (order.empty() || builder.is_retrying(symbol)) {
      order = builder.arrangement(symbol, *count);
    } else {
      while (std::ssize(order) < *count) {
        order.push_back(base_ + builder.source().draw(symbol, range, {std::ssize(order), *count}));
      }
      order.resize(*count);
      replace_by_ranks(order);
    }
    for (const Value rank : order) add(builder, rank + base_, rank + base_);
    builder.state().finish_sequence(id_);
    return true;
  }

  void erase(Eraser& eraser) const override {
    const Interval erased = eraser.erased(eraser.format()[id_]);
    const bool by_value = eraser.erasure().mode == Erasure::Mode::values;
    for (Value i = 0; eraser.next_is(id_); ++i) {
      const Cell cell = eraser.take();
      if (!erased.contains(by_value ? cell.value - base_ : i)) eraser.add_cell(cell);
    }
  }

 private:
  int base_;
  std::unique_ptr<Number> domain_;
};

}  // namespace

ConstructPtr parse_permutation(Parser& parser, const FieldName& name) {
  return std::make_unique<Permutation>(parser, name);
}

}  // namespace lockstep::gen
