#include "gen/mutate/halfway.hpp"

#include <numeric>

#include "gen/format/builder.hpp"

namespace lockstep::gen {

std::optional<Case> halfway(const Format& format, const Case& from, const Case& to,
                            Random& random) {
  std::vector<std::vector<Value>> targets(format.symbols.size());
  for (const Cell& cell : to) targets[cell.symbol].push_back(cell.value);
  std::vector<std::size_t> paired(format.symbols.size());
  std::vector<std::pair<std::size_t, Value>> moves;
  for (std::size_t at = 0; at < from.size(); ++at) {
    const Symbol& symbol = format[from[at].symbol];
    const std::size_t nth = paired[symbol.id]++;
    if (symbol.is_field() && !symbol.is_size && nth < targets[symbol.id].size() &&
        targets[symbol.id][nth] != from[at].value)
      moves.emplace_back(at, targets[symbol.id][nth]);
  }
  Draft draft = from.draft();
  random.shuffle(moves);
  for (const auto& [at, value] : std::span(moves).first(moves.size() / 2)) draft[at].value = value;
  if (moves.size() == 1)
    draft[moves[0].first].value = std::midpoint(from[moves[0].first].value, moves[0].second);
  auto between = repair(format, draft);
  return between == from || between == to ? std::nullopt : between;
}

}  // namespace lockstep::gen
