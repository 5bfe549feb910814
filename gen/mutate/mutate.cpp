#include "gen/mutate/mutate.hpp"

#include "gen/format/editor.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep::gen {
namespace {

/// Half the time every symbol is equally likely, or else a lone size would hardly ever change.
std::size_t pick_cell(const Format& format, const Case& input, Random& random) {
  const std::size_t at = random.below(input.size());
  if (!random.one_in(2)) return at;
  const auto symbol = static_cast<SymbolId>(random.below(format.symbols.size()));
  auto cell = std::ranges::find(input.begin() + at, input.end(), symbol, &Cell::symbol);
  if (cell == input.end()) cell = std::ranges::find(input, symbol, &Cell::symbol);
  return cell == input.end() ? at : cell - input.begin();
}

std::size_t pick_marker(const Format& format, const Case& input, Random& random) {
  std::size_t at = random.below(input.size());
  while (at > 0 && format[input[at].symbol].kind != Symbol::Kind::loop) --at;
  return at;
}

/// Moves a value that the program compared to what it was compared with. If no field holds it,
/// it may be a difference or a count, and so some field moves by as much.
void follow_hint(const Format& format, Draft& draft, Hint hint, Random& random) {
  std::vector<std::size_t> near;
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0; at < draft.size(); ++at) {
    const Symbol& symbol = format[draft[at].symbol];
    if (!symbol.is_field() || symbol.holds_ranks()) continue;
    numbers.push_back(at);
    if (Interval{-1, 1}.contains(Wide{draft[at].value} - hint.seen)) near.push_back(at);
  }
  if (numbers.empty()) return;
  const std::size_t at = random.pick(near.empty() || random.one_in(4) ? numbers : near);
  const Wide step = Wide{hint.wanted} - hint.seen + (random.one_in(4) ? random.between(-1, 1) : 0);
  const Symbol& symbol = format[draft[at].symbol];
  const Value value = Interval::of_values().nearest(draft[at].value + step);
  draft[at].value = value;
  // A position is no use unless its size reaches it.
  for (Cell& cell : std::span(draft).first(at)) {
    if (std::ranges::count(symbol.bounded_by, cell.symbol) > 0 && format[cell.symbol].is_size) {
      cell.value = std::max(cell.value, value);
    }
  }
}

/// Keeps the sizes of new repetitions to those that the draft already has.
void match_sizes(const Format& format, const Draft& draft, Recipe& recipe) {
  for (const Symbol* size : format.sizes()) recipe.sizes[size->full_name] = 0;
  for (const Cell& cell : draft) {
    if (!format[cell.symbol].is_size) continue;
    Value& largest = recipe.sizes[format[cell.symbol].full_name];
    largest = std::max(largest, cell.value);
  }
}

}  // namespace

Case mutate(const Format& format, const Case& input, Random& random,
            const MutationOptions& options) {
  const std::size_t limit =
      std::max(std::min<std::size_t>(options.max_cells, max_cells), input.size());
  Case result = input;
  int edits = random.one_in(2) ? 1 : static_cast<int>(random.between(1, 4));
  for (int tries = 0; tries < 12 && edits > 0 && !result.empty(); ++tries) {
    const std::size_t room = options.max_cells - std::min(options.max_cells, result.size());
    Editor editor(format, result, random, room, options.donor);
    Draft& draft = editor.draft();
    if (!options.hints.empty() && random.one_in(3)) {
      follow_hint(format, draft, random.pick(options.hints), random);
    } else {
      const std::size_t at = options.donor.empty() ? pick_cell(format, result, random)
                                                   : pick_marker(format, result, random);
      format[draft[at].symbol].owner->mutate(editor, at);
    }
    Recipe filler = random.one_in(2) ? Recipe{} : random_recipe(format, 32, random);
    match_sizes(format, draft, filler);
    // The builder can only estimate a loop's cells, so it gets some slack.
    auto built = complete(format, draft, filler, random.bits(), 5 * static_cast<Value>(limit));
    if (!built || *built == result || built->size() > limit) continue;
    result = std::move(*built);
    --edits;
  }
  return result;
}

}  // namespace lockstep::gen
