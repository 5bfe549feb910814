#include "gen/format/editor.hpp"

#include "gen/format/eraser.hpp"

namespace lockstep::gen {

void Construct::mutate(Editor& editor, std::size_t at) const { editor.change_value(at); }

void Editor::change_value(std::size_t at) {
  const Symbol& symbol = format_[draft_[at].symbol];
  if (symbol.is_size) {
    change_size(at);
    return;
  }
  const Interval legal = symbol.kind == Symbol::Kind::number ? symbol.range & Interval::of_values()
                                                             : Interval::of_values();
  const Value old = draft_[at].value;
  const int sign = random_.one_in(2) ? 1 : -1;
  Value& value = draft_[at].value;
  switch (random_.below(7)) {
    case 0: value = legal.nearest(Wide{old} + sign); break;
    case 1: value = legal.nearest(Wide{old} + sign * random_.logarithmic(1, 1024)); break;
    case 2: value = legal.nearest(sign * Interval::infinity); break;
    case 3: value = random_.pick(draft_).value; break;
    case 4: {
      // The same field of a line close by, which makes two operations meet.
      const std::size_t from = at - std::min<std::size_t>(at, random_.logarithmic(1, 64));
      const auto twin =
          std::ranges::find(draft_.begin() + from, draft_.end(), symbol.id, &Cell::symbol);
      value = twin->value;
      break;
    }
    default:
      if (symbol.kind == Symbol::Kind::sequence) {
        value = legal.nearest(Wide{random_.pick(draft_).value} + sign);
      } else {
        draft_.erase(draft_.begin() + at);
      }
  }
}

void Editor::change_size(std::size_t at) {
  Value& size = draft_[at].value;
  const Interval legal = format_[draft_[at].symbol].range;
  if (size > 1 && random_.one_in(3)) {
    const Value count = random_.logarithmic(1, size - 1);
    draft_ = erase(format_, input_,
                   {.at = at, .first = random_.between(0, size - count), .count = count});
  } else {
    const Wide reach = std::clamp<Wide>(size, 4, std::max<std::size_t>(4, room_ / 4));
    const int sign = random_.one_in(4) ? -1 : 1;
    size = legal.nearest(Wide{size} + sign * random_.logarithmic(1, reach));
  }
}

void Editor::forget(std::size_t at) {
  draft_.erase(draft_.begin() + at, draft_.begin() + format_.end_of(draft_, at));
}

void Editor::rearrange_sequence(std::size_t at) {
  const auto differs = [&](const Cell& cell) { return cell.symbol != draft_[at].symbol; };
  const auto here = draft_.begin() + at;
  const auto begin = std::find_if(std::make_reverse_iterator(here), draft_.rend(), differs).base();
  const auto end = std::find_if(here, draft_.end(), differs);
  const bool whole = random_.one_in(8);
  const auto first = whole ? begin : here;
  const auto last = whole ? end : here + random_.logarithmic(1, end - here);
  switch (random_.below(9)) {
    case 0: std::iter_swap(here, begin + random_.below(end - begin)); break;
    case 1: std::reverse(first, last); break;
    case 2: std::ranges::sort(first, last, {}, &Cell::value); break;
    case 3: std::fill(first, last, Cell(*here)); break;
    case 4: std::rotate(first, first + random_.below(last - first), last); break;
    case 5: {
      const auto period = random_.logarithmic(1, last - first);
      for (auto cell = first + period; cell < last; ++cell) *cell = *(cell - period);
      break;
    }
    case 6: draft_.erase(here, end); break;
    default: change_value(at);
  }
}

std::vector<std::size_t> Editor::repetitions_around(std::span<const Cell> cells,
                                                    std::size_t at) const {
  const Symbol& loop = format_[cells[at].symbol];
  std::size_t next = at;
  while (next > 0 && loop.encloses(cells[next - 1].symbol)) --next;
  std::vector<std::size_t> markers;
  for (; next < cells.size() && loop.encloses(cells[next].symbol); ++next) {
    if (cells[next].symbol == loop.id) markers.push_back(next);
  }
  markers.push_back(next);
  return markers;
}

void Editor::rearrange_repetitions(std::size_t at) {
  const SymbolId loop = draft_[at].symbol;
  const std::vector<std::size_t> markers = repetitions_around(draft_, at);
  const Value index = std::ranges::find(markers, at) - markers.begin();
  const Value count = random_.logarithmic(1, std::ssize(markers) - 1 - index);
  const auto first = draft_.begin() + at;
  const auto last = draft_.begin() + markers[index + count];
  const std::size_t elsewhere = random_.pick(markers);

  std::vector<std::size_t> donated;
  for (std::size_t i = 0; i < donor_.size(); ++i) {
    if (donor_[i].symbol == loop) donated.push_back(i);
  }
  if (!donated.empty()) {
    const std::size_t from = random_.pick(donated);
    donated = repetitions_around(donor_, from);
    const Value start = std::ranges::find(donated, from) - donated.begin();
    const Value length = random_.between(1, std::ssize(donated) - 1 - start);
    insert(at, elsewhere, {donor_.begin() + from, donor_.begin() + donated[start + length]}, length,
           1);
    return;
  }
  switch (random_.below(7)) {
    case 0:
      add_to_count(at, -count);
      draft_.erase(first, last);
      break;
    case 1: insert(at, elsewhere, {first, last}, count, 1); break;
    case 2: insert(at, at, {first, last}, count, random_.logarithmic(1, 512)); break;
    case 3: {
      const auto target = draft_.begin() + elsewhere;
      const auto middle = target < first ? first : last;
      std::rotate(std::min(target, first), middle, std::max(target, last));
      break;
    }
    case 4: insert(at, markers.back(), {{loop, 0}}, 1, random_.logarithmic(1, 32)); break;
    default: insert(at, elsewhere, {{loop, 0}}, 1, random_.logarithmic(1, 4));
  }
}

void Editor::insert(std::size_t at, std::size_t where, const Draft& cells, Value repetitions,
                    Value times) {
  times = std::min<Value>(times, room_ / cells.size());
  add_to_count(at, repetitions * times);
  Draft copies;
  for (Value i = 0; i < times; ++i) copies.insert(copies.end(), cells.begin(), cells.end());
  draft_.insert(draft_.begin() + where, copies.begin(), copies.end());
}

void Editor::add_to_count(std::size_t at, Value repetitions) {
  const auto& counted_by = format_[draft_[at].symbol].counted_by;
  if (!counted_by) return;
  while (at > 0 && draft_[at].symbol != counted_by->symbol) --at;
  if (draft_[at].symbol != counted_by->symbol) return;
  draft_[at].value =
      Interval::of_values().nearest(draft_[at].value + repetitions / counted_by->slope);
}

}  // namespace lockstep::gen
