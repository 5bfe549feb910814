#include "gen/constructs/line.hpp"

namespace lockstep::gen {

ConstructPtr parse_line(Parser& parser) {
  auto line = std::make_unique<Line>(parser);
  line->add(parse_field(parser));
  line->parse_fields(parser);
  line->parse_tail(parser);
  return line;
}

Line::Line(Parser& parser)
    : offset_(parser.scanner.offset()), first_(parser.scopes.next_id()), steps_(1) {
  parser.line_start = first_;
  parser.line_ender.reset();
}

void Line::parse_fields(Parser& parser) {
  while (!parser.scanner.at_line_end() && !parser.scanner.rest().starts_with(';')) {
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
  parse_where_and_then(parser);
  while (parser.scanner.accept(";")) {
    steps_.emplace_back();
    parser.line_start = parser.scopes.next_id();
    parse_fields(parser);
    parse_where_and_then(parser);
  }
  end(parser);
}

void Line::end(Parser& parser) {
  end_ = parser.scopes.next_id();
  parser.scanner.next_line();
}

void Line::parse_where_and_then(Parser& parser) {
  Step& step = steps_.back();
  if (parser.scanner.accept_word("where")) step.where.emplace(parser, parser.line_start);
  if (!parser.scanner.accept_word("then")) return;
  do {
    step.assignments.emplace_back(parser);
  } while (parser.scanner.accept(","));
  if (parser.scanner.peek_word() == "where") parser.scanner.reject("`where` goes before `then`");
}

void Line::read(Reader& reader) const {
  for (const Step& step : steps_) {
    for (const auto& field : step.fields) field->read(reader);
    if (&step == &steps_.back()) reader.end_line();
    if (const auto broken = reader.state().take_collision()) {
      reader.reject_at(
          reader.line_offset(),
          fmt::format("this repeats an earlier one, against `{}`", reader.format()[*broken].name));
    }
    if (step.where) step.where->check(reader, reader.line_offset());
    for (const Assignment& assignment : step.assignments) assignment.apply(reader.state());
  }
}

void Line::emit(Emitter& emitter) const {
  emitter.comment(offset_);
  for (const Step& step : steps_) {
    for (const auto& field : step.fields) field->emit(emitter);
    if (&step == &steps_.back()) emitter.line("end_line();");
    if (step.where) step.where->emit(emitter);
    for (const Assignment& assignment : step.assignments) assignment.emit(emitter);
  }
}

void Line::write(Writer& writer) const {
  for (const Step& step : steps_) {
    for (const auto& field : step.fields) field->write(writer);
  }
  writer.end_line();
}

bool Line::build(Builder& builder) const {
  const auto own = std::span(builder.format().symbols).subspan(first_, end_ - first_);
  const bool has_conditions = std::ranges::any_of(own, &Uses::in_condition, &Symbol::uses);
  return builder.try_line(
      first_, has_conditions, [&] { return build_once(builder); }, builder.state().distinct_keys());
}

bool Line::build_once(Builder& builder) const {
  State& state = builder.state();
  for (const Step& step : steps_) {
    for (const auto& field : step.fields) {
      if (!field->build(builder)) return false;
    }
    if (state.take_collision() || (step.where && !step.where->holds(state))) {
      return builder.dead_end(offset_);
    }
    for (const Assignment& assignment : step.assignments) assignment.apply(state);
  }
  return true;
}

}  // namespace lockstep::gen
