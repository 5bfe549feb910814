#include "gen/constructs/loop.hpp"

#include "gen/format/estimate.hpp"

namespace lockstep::gen {

Loop::Loop(Parser& parser, const FieldName& name, Count count)
    : count_(std::move(count)),
      id_(parser.scopes.declare(
          {.kind = Symbol::Kind::loop,
           .name = name.text,
           .offset = name.offset,
           .owner = this,
           .range = {0, std::max<Wide>(0, static_range(parser.format, count_.expr()).high - 1)}})) {
  parser.scopes.set_count(id_, count_.expr());
  parser.scopes.open_loop(id_);
}

void Loop::read_repetition(Reader& reader, Value index) const {
  if (std::ssize(reader.cells()) > max_cells) reader.reject("the input has too many repetitions");
  reader.add_cell(id_, index);
  reader.state().start_repetition(id_, index);
  body_->read(reader);
}

void Loop::emit_repetitions(Emitter& emitter, const std::function<void()>& checks) const {
  count_.emit_start(emitter, id_);
  emitter.block(fmt::format("while (next({}))", emitter.variable(id_)), [&] {
    body_->emit(emitter);
    checks();
  });
}

Loop::Lines Loop::take_lines(Builder& builder) const {
  std::span<const Cell> draft = builder.wishes_from(id_);
  Lines lines;
  while (!draft.empty() && draft[0].symbol == id_) {
    lines.push_back(draft.first(builder.format().end_of(draft, 0)));
    draft = draft.subspan(lines.back().size());
  }
  builder.set_wishes(draft);
  return lines;
}

bool Loop::build_settled(Builder& builder, const Draft& settled) const {
  const std::span<const Cell> rest = builder.set_wishes(settled);
  const bool built = builder.repeat(builder.format()[id_], [&] { return body_->build(builder); });
  builder.set_wishes(rest);
  return built;
}

void Loop::write(Writer& writer) const {
  count_.write(writer);
  while (writer.next_is(id_)) {
    writer.take();
    body_->write(writer);
  }
}

void Loop::mutate(Editor& editor, std::size_t at) const { editor.rearrange_repetitions(at); }

void Loop::erase(Eraser& eraser) const { eraser.filter_repetition(); }

std::vector<Draft> Loop::simplify(const Format& format, const Case& input, std::size_t at) const {
  const std::size_t next = format.end_of(input, at);
  if (next == input.size() || input[next].symbol != id_) return {};
  Draft swapped = input.draft();
  std::rotate(swapped.begin() + at, swapped.begin() + next,
              swapped.begin() + format.end_of(input, next));
  return {swapped};
}

}  // namespace lockstep::gen
