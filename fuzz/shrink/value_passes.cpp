#include <map>

#include "fuzz/shrink/passes.hpp"

namespace lockstep {
namespace {

using gen::Value;
using Places = std::vector<std::size_t>;

bool is_value(const Shrinker& shrinker, std::size_t at) {
  const gen::Symbol& symbol = shrinker.format()[shrinker.best()[at].symbol];
  return symbol.is_field() && !symbol.is_size;
}

/// Moves the values at `places` towards 0 by one amount, as far as the first of them can go.
void lower(Shrinker& shrinker, const Places& places) {
  const std::size_t cells = shrinker.best().size();
  const auto step = [&](Value amount) {
    if (shrinker.best().size() != cells) return false;
    gen::Draft draft = shrinker.best().draft();
    for (const std::size_t at : places)
      draft[at].value = gen::Interval::of_values().nearest(Wide{draft[at].value} - amount);
    return shrinker.offer_draft(draft);
  };
  const auto distance = [&]() -> Value {
    if (shrinker.best().size() != cells) return 0;
    const gen::Cell cell = shrinker.best()[places[0]];
    const gen::Symbol& symbol = shrinker.format()[cell.symbol];
    return cell.value - (symbol.holds_ranks() ? 0 : symbol.range.nearest(0));
  };
  const Value sign = distance() < 0 ? -1 : 1;
  // The simplest few first: often any value will do that is not 0.
  for (Value kept = 0; kept < 3; ++kept) {
    if (sign * (distance() - sign * kept) <= 0 || step(distance() - sign * kept)) return;
  }
  if (sign < 0 && places.size() == 1 && distance() > -(Value{1} << 62)) step(2 * distance());
  for (Value amount = distance() / 2; amount != 0 && !shrinker.is_tired(); amount /= 2)
    step(amount);
}

}  // namespace

void lower_values(Shrinker& shrinker) {
  shrinker.begin("lower values");
  for (const gen::Symbol& symbol : shrinker.format().symbols) {
    if (!symbol.is_field() || symbol.is_size) continue;
    gen::Draft draft = shrinker.best().draft();
    for (gen::Cell& cell : draft) cell.value = cell.symbol == symbol.id ? 0 : cell.value;
    shrinker.offer_draft(draft);
  }
  for (std::size_t at = 0; at < shrinker.best().size() && !shrinker.is_tired(); ++at) {
    if (is_value(shrinker, at)) lower(shrinker, {at});
  }
}

void move_together(Shrinker& shrinker) {
  shrinker.begin("move values together");
  std::map<Value, Places> by_value;
  Places values;
  const std::size_t cells = shrinker.best().size();
  for (std::size_t at = 0; at < cells; ++at) {
    if (!holds_quantities(shrinker.format()[shrinker.best()[at].symbol])) continue;
    by_value[shrinker.best()[at].value].push_back(at);
    values.push_back(at);
  }
  const auto lower_if_still_there = [&](const Places& places) {
    if (places.size() > 1 && shrinker.best().size() == cells && !shrinker.is_tired())
      lower(shrinker, places);
  };
  lower_if_still_there(values);
  for (const auto& [value, places] : by_value) lower_if_still_there(places);
  for (std::size_t i = 0; i + 1 < values.size(); ++i)
    lower_if_still_there({values[i], values[i + 1]});
}

void simplify_constructs(Shrinker& shrinker) {
  shrinker.begin("reorder");
  const gen::Format& format = shrinker.format();
  for (std::size_t at = 0; at < shrinker.best().size() && !shrinker.is_tired(); ++at) {
    const gen::Construct* const owner = format[shrinker.best()[at].symbol].owner;
    for (const gen::Draft& draft : owner->simplify(format, shrinker.best(), at)) {
      if (shrinker.offer_draft(draft)) break;
    }
  }
}

}  // namespace lockstep
