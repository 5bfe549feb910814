#include "gen/constructs/count.hpp"

namespace lockstep::gen {

Count::Count(Parser& parser, const std::string& name) {
  Scanner& scanner = parser.scanner;
  const std::size_t start = scanner.offset();
  if (!scanner.rest().starts_with('[') && !scanner.bracket_holds_comma()) {
    expr_ = parse_whole_number(parser);
    return;
  }
  auto domain = Number::parse_interval(parser);
  domain_ = domain.get();
  unsaid_ = std::make_unique<Scalar>(parser, FieldName{name, start}, std::move(domain));
  expr_ = Expr::of(unsaid_->id());
  expr_.offset = start;
  Interval& range = parser.scopes[unsaid_->id()].range;
  if (range.high < 0) scanner.reject_at(start, "a count cannot be negative");
  range.low = std::max<Wide>(0, range.low);
  parser.scopes[unsaid_->id()].uses.constraints.push_back(
      {.condition = Expr::binary(Expr::Op::less_equal, Expr::number(0), expr_), .offset = start});
}

Value Count::start_reading(Reader& reader, SymbolId loop) const {
  const Wide count = reader.state().evaluate(expr_);
  if (count < 0 || count > max_cells) {
    reader.reject(
        fmt::format("this makes a count of {}{}, which is {}", count, reader.describe_values(expr_),
                    count < 0 ? "negative" : fmt::format("over the limit of {}", max_cells)));
  }
  reader.state().start_loop(loop, static_cast<Value>(count));
  return static_cast<Value>(count);
}

std::size_t Count::reserve_cell(Reader& reader) const {
  reader.add_cell(unsaid_->id(), 0);
  return reader.cells().size() - 1;
}

void Count::settle(Reader& reader, std::size_t cell, Value found) const {
  domain_->check(reader, reader.format()[unsaid_->id()], found, std::to_string(found));
  reader.cells()[cell].value = found;
  reader.state().set(unsaid_->id(), found);
}

void Count::emit_start(Emitter& emitter, SymbolId loop) const {
  emitter.line("{}({}, {});", unsaid_ ? "start_unsaid" : "start", emitter.variable(loop),
               emitter.expression(expr_));
  emitter.reset_aggregates(loop);
}

void Count::emit_settle(Emitter& emitter, std::string_view found) const {
  if (!unsaid_) return;
  emitter.set(unsaid_->id(), fmt::format("within({}, {}, {})", emitter.label(unsaid_->id()), found,
                                         domain_->bounds(emitter)));
}

void Count::write(Writer& writer) const {
  if (unsaid_) writer.take();
}

std::optional<Value> Count::build(Builder& builder, SymbolId loop) const {
  if (unsaid_ && !unsaid_->build(builder)) return std::nullopt;
  if (!builder.start_loop(builder.format()[loop], builder.state().evaluate(expr_))) {
    return std::nullopt;
  }
  return builder.state().progress(loop).count;
}

}  // namespace lockstep::gen
