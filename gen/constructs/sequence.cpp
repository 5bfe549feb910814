#include "gen/constructs/sequence.hpp"

namespace lockstep::gen {

Sequence::Sequence(Parser& parser, const FieldName& name, Count count)
    : count_(std::move(count)),
      id_(parser.scopes.declare({.kind = Symbol::Kind::sequence,
                                 .name = name.text,
                                 .offset = name.offset,
                                 .owner = this})) {
  parser.scopes.set_count(id_, count_.expr());
}

void Sequence::emit_tokens(Emitter& emitter, const Domain& domain,
                           const std::vector<std::string>& checks) const {
  const std::string list = emitter.variable(id_);
  count_.emit_settle(emitter, "tokens_left()");
  count_.emit_start(emitter, id_);
  emitter.block(fmt::format("while ({0}.done < {0}.count)", list), [&] {
    emitter.line("{}.add({});", list, domain.reading(emitter, id_));
    for (const std::string& check : checks) emitter.line(fmt::runtime(check), list);
    emitter.feed(id_, Feed::Per::element);
  });
  emitter.line("finish({});", list);
  emitter.feed(id_, Feed::Per::field);
}

void Sequence::write_tokens(Writer& writer, const Domain& domain) const {
  count_.write(writer);
  while (writer.next_is(id_)) domain.write(writer.take(), writer.token());
}

void Sequence::mutate(Editor& editor, std::size_t at) const { editor.rearrange_sequence(at); }

void Sequence::erase(Eraser& eraser) const { eraser.filter_sequence(); }

std::vector<Draft> Sequence::simplify(const Format& /*format*/, const Case& input,
                                      std::size_t at) const {
  std::vector<Draft> drafts;
  const auto is_element = [&](std::size_t i) { return i < input.size() && input[i].symbol == id_; };
  if (at == 0 || !is_element(at - 1)) {
    std::size_t end = at;
    while (is_element(end)) ++end;
    Draft& sorted = drafts.emplace_back(input.draft());
    std::ranges::sort(sorted.begin() + at, sorted.begin() + end, {}, &Cell::value);
  }
  if (is_element(at + 1) && input[at].value > input[at + 1].value) {
    Draft& swapped = drafts.emplace_back(input.draft());
    std::swap(swapped[at], swapped[at + 1]);
  }
  return drafts;
}

Value start_list(Reader& reader, const Count& count, SymbolId list) {
  if (count.is_unsaid()) {
    if (!count.may_be_zero(reader.state())) reader.peek();
    count.settle(reader, count.reserve_cell(reader), reader.tokens_on_line());
  }
  return count.start_reading(reader, list);
}

}  // namespace lockstep::gen
