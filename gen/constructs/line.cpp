#include "gen/constructs/line.hpp"

namespace lockstep::gen {

ConstructPtr parse_line(Parser& parser) {
  auto line = std::make_unique<Line>(parser);
  line->add(parse_field(parser));
  line->parse_fields(parser);
  line->parse_tail(parser);
  return line;
}

Line::Line(Parser& parser) : offset_(parser.scanner.offset()), first_(parser.scopes.next_id()) {
  parser.line_start = first_;
  parser.line_ender.reset();
}

void Line::parse_fields(Parser& parser) {
  while (!parser.scanner.at_line_end()) {
    const std::string_view word = parser.scanner.peek_word();
    const bool is_field = parser.scanner.rest().substr(word.size()).starts_with(':');
    if ((word == "where" || word == "then" || word == "as") && !is_field) return;
    if (parser.line_ender) {
      parser.scanner.reject(fmt::format("no field can follow {} on its line", *parser.line_ender));
    }
    add(parse_field(parser));
  }
}

void Line::parse_tail(Parser& parser) {
  if (parser.scanner.accept_word("where")) where_.emplace(parser, first_);
  if (parser.scanner.accept_word("then")) {
    do {
      parse_assignment(parser);
    } while (parser.scanner.accept(","));
    if (parser.scanner.peek_word() == "where") parser.scanner.reject("`where` goes before `then`");
  }
  end_ = parser.scopes.next_id();
  parser.scanner.next_line();
}

void Line::parse_assignment(Parser& parser) {
  Scanner& scanner = parser.scanner;
  const std::size_t start = scanner.offset();
  const std::string name = scanner.take_name();
  const Expr* found = parser.scopes.find(name, parser.scopes.current());
  if (found == nullptr) parser.scopes.reject_unknown(name, start);
  Expr counter = *found;
  counter.offset = start;
  if (counter.op != Expr::Op::symbol ||
      parser.scopes[counter.symbol].kind != Symbol::Kind::counter) {
    scanner.reject_at(start, fmt::format("`{}` is not a counter; start one with `let`", name));
  }
  using enum Expr::Op;
  const auto op = scanner.accept_operator({{"+=", add}, {"-=", subtract}, {"*=", multiply}});
  if (!op && !scanner.accept("=")) scanner.reject_unexpected("`=`, `+=`, `-=` or `*=`");
  Expr value = parse_whole_number(parser);
  if (op) value = Expr::binary(*op, counter, std::move(value));

  // In `i:[0, size] then size += 1`, i is where something is inserted.
  const auto step = as_affine(value);
  if (step && step->symbol == counter.symbol && step->slope == 1) {
    for (SymbolId id = first_; id < parser.scopes.next_id(); ++id) {
      Symbol& field = parser.scopes[id];
      if (std::ranges::count(field.bounded_by, counter.symbol) == 0) continue;
      field.role.counter_step = step;
      break;
    }
  }
  assignments_.push_back({counter.symbol, std::move(value)});
}

void Line::assign(State& state) const {
  for (const auto& [counter, value] : assignments_) state.set(counter, state.evaluate(value));
}

void Line::read(Reader& reader) const {
  for (const auto& field : fields_) field->read(reader);
  reader.end_line();
  if (const auto broken = reader.state().take_collision()) {
    reader.reject_at(reader.line_offset(), fmt::format("this repeats an earlier one, against `{}`",
                                                       reader.format()[*broken].name));
  }
  if (where_) where_->check(reader, reader.line_offset());
  assign(reader.state());
}

void Line::emit(Emitter& emitter) const {
  emitter.comment(offset_);
  for (const auto& field : fields_) field->emit(emitter);
  emitter.line("end_line();");
  if (where_) where_->emit(emitter);
  for (const auto& [counter, value] : assignments_) emitter.set(counter, emitter.expression(value));
}

void Line::write(Writer& writer) const {
  for (const auto& field : fields_) field->write(writer);
  writer.end_line();
}

bool Line::build(Builder& builder) const {
  const auto own = std::span(builder.format().symbols).subspan(first_, end_ - first_);
  const bool has_conditions = std::ranges::any_of(own, &Uses::in_condition, &Symbol::uses);
  if (!builder.try_line(
          first_, has_conditions, [&] { return build_once(builder); },
          builder.state().distinct_keys())) {
    return false;
  }
  assign(builder.state());
  return true;
}

bool Line::build_once(Builder& builder) const {
  for (const auto& field : fields_) {
    if (!field->build(builder)) return false;
  }
  const bool legal =
      !builder.state().take_collision() && (!where_ || where_->holds(builder.state()));
  return legal || builder.dead_end(offset_);
}

}  // namespace lockstep::gen
