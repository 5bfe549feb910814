// `p:parents(n)`: for each vertex after the first, an earlier vertex. The pattern of p is the
// tree's shape: highest gives a path, lowest a star, middle a binary tree.
#include "gen/constructs/sequence.hpp"

namespace lockstep::gen {
namespace {

class Parents : public Sequence {
 public:
  Parents(Parser& parser, const FieldName& name, const Expr& vertices)
      : Sequence(parser, name, Count(Expr::binary(Expr::Op::subtract, vertices, Expr::number(1)))),
        base_(parse_base_and_close(parser)),
        domain_(positions(vertices, base_, "the tree")) {
    domain_->adopt(parser, id_);
    parser.scopes[id_].role.in_graph = Role::InGraph::shape;
    parser.scopes.bind(name.text, name.offset, id_);
  }

  void read(Reader& reader) const override {
    const Symbol& symbol = reader.format()[id_];
    const Value count = count_.start_reading(reader, id_);
    for (Value i = 0; i < count; ++i) {
      const Value parent = domain_->read(reader, symbol);
      if (parent > i + base_) {
        reader.reject(fmt::format("the parent of vertex {} is {}, but must be at most {}",
                                  i + base_ + 1, parent, i + base_));
      }
      add(reader, parent, parent);
    }
    reader.state().finish_sequence(id_);
  }

  void emit(Emitter& emitter) const override {
    emit_tokens(emitter, *domain_,
                {std::string("require({0}.last ") + (base_ == 0 ? "<" : "<=") +
                 R"( {0}.done, "a parent must be an earlier vertex");)"});
  }

  void write(Writer& writer) const override { write_tokens(writer, *domain_); }

  bool build(Builder& builder) const override {
    const auto count = count_.build(builder, id_);
    if (!count) return false;
    for (Value i = 0; i < *count; ++i) {
      const auto parent = builder.choose(builder.format()[id_], {base_, i + base_});
      if (!parent) return false;
      add(builder, *parent, *parent);
    }
    builder.state().finish_sequence(id_);
    return true;
  }

  /// The children of an erased vertex go to its nearest ancestor that stays.
  void erase(Eraser& eraser) const override {
    const Interval erased = eraser.erased(eraser.format()[id_]);
    std::vector<Value> new_number{base_};
    Value next_number = base_ + 1;
    for (Value i = 0; eraser.next_is(id_); ++i) {
      const Value parent = new_number[Interval{0, i}.nearest(eraser.take().value - base_)];
      new_number.push_back(erased.contains(i) ? parent : next_number++);
      if (!erased.contains(i)) eraser.add_cell({id_, parent});
    }
  }

 private:
  int base_;
  std::unique_ptr<Number> domain_;
};

}  // namespace

ConstructPtr parse_parents(Parser& parser, const FieldName& name) {
  return std::make_unique<Parents>(parser, name, parse_whole_number(parser));
}

}  // namespace lockstep::gen
