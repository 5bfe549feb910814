#include "fuzz/shrink/passes.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/eraser.hpp"

namespace lockstep {
namespace {

using gen::Value;
using Mode = gen::Erasure::Mode;

/// Up to this cost of a try, the ways of erasing that seldom help are worth their tries.
constexpr double cheap = 20'000;

/// Calls `visit` for the cell of each size, in reading order. Erasing changes only later cells.
void for_each_size(Shrinker& shrinker, const std::function<void(std::size_t)>& visit) {
  for (std::size_t at = 0; at < shrinker.best().size() && !shrinker.is_tired(); ++at) {
    if (shrinker.format()[shrinker.best()[at].symbol].is_size) visit(at);
  }
}

/// With fewer operations, every try at a lower n is cheaper.
std::vector<const gen::Symbol*> last_sizes_first(const Shrinker& shrinker) {
  auto sizes = shrinker.format().sizes();
  std::ranges::reverse(sizes);
  return sizes;
}

/// How far the size may still fall.
Value room_at(const Shrinker& shrinker, std::size_t at) {
  const gen::Cell cell = shrinker.best()[at];
  return cell.value - shrinker.format()[cell.symbol].range.nearest(0);
}

/// Without "add 5", a later "del 5" had better go too than take away some other key.
bool offer_without_stale(Shrinker& shrinker, const gen::Draft& draft) {
  if (!shrinker.format().has_pool()) return false;
  const gen::Draft fresh = gen::without_stale(shrinker.format(), draft);
  return fresh.size() < draft.size() && shrinker.offer_draft(fresh);
}

/// Tries each mode that gives another draft. The rarer modes are kept for cheap inputs.
bool offer_erasure(Shrinker& shrinker, std::size_t at, Value first, Value count) {
  std::vector<gen::Draft> offered;
  for (const Mode mode : {Mode::positions, Mode::values, Mode::plain}) {
    if (shrinker.is_tired() || (mode == Mode::plain && shrinker.cost() > cheap)) break;
    gen::Draft draft = gen::erase(shrinker.format(), shrinker.best(),
                                  {.at = at, .first = first, .count = count, .mode = mode});
    if (std::ranges::count(offered, draft) > 0) continue;
    if (offer_without_stale(shrinker, draft) || shrinker.offer_draft(draft)) return true;
    offered.push_back(std::move(draft));
  }
  return false;
}

/// Erases, and adds what each field's total lost to its last values, as far as their range allows.
bool offer_merger(Shrinker& shrinker, std::size_t at, Value first, Value count) {
  const gen::Format& format = shrinker.format();
  gen::Draft draft = gen::erase(format, shrinker.best(),
                                {.at = at, .first = first, .count = count, .mode = Mode::plain});
  std::vector<Wide> lost(format.symbols.size());
  for (const gen::Cell cell : shrinker.best()) lost[cell.symbol] += cell.value;
  for (const gen::Cell cell : draft) lost[cell.symbol] -= cell.value;
  for (std::size_t i = draft.size(); i-- > 0;) {
    gen::Cell& cell = draft[i];
    const gen::Symbol& symbol = format[cell.symbol];
    if (!holds_quantities(symbol)) continue;
    const Value filled = symbol.range.nearest(cell.value + lost[cell.symbol]);
    lost[cell.symbol] -= Wide{filled} - cell.value;
    cell.value = filled;
  }
  return shrinker.offer_draft(draft);
}

/// Offers runs of what each size counts, from long runs down to single things.
void for_each_run(Shrinker& shrinker, std::string_view pass, decltype(offer_erasure)& offer) {
  for (const gen::Symbol* size : last_sizes_first(shrinker)) {
    shrinker.begin(fmt::format("{} {}", pass, size->full_name));
    for_each_size(shrinker, [&](std::size_t at) {
      if (shrinker.best()[at].symbol != size->id) return;
      for (Value run = (shrinker.best()[at].value + 1) / 2; run > 0; run /= 2) {
        for (Value end = shrinker.best()[at].value; end > 0 && !shrinker.is_tired(); end -= run) {
          end = std::min(end, shrinker.best()[at].value);
          const Value count = std::min({run, end, room_at(shrinker, at)});
          if (count > 0) offer(shrinker, at, end - count, count);
        }
      }
    });
  }
}

enum class End { back, front };

void cut_end(Shrinker& shrinker, std::size_t at, End end) {
  const auto cut = [&](Value count) {
    return offer_erasure(shrinker, at, end == End::front ? 0 : shrinker.best()[at].value - count,
                         count);
  };
  if (room_at(shrinker, at) <= 0 || cut(room_at(shrinker, at))) return;
  // A search by halves assumes that larger inputs fail too. A fault at the edge of a word or a
  // block shows only beside a power of two, so those sizes are tried outright.
  for (Value kept = 64;
       end == End::back && kept + 1 < shrinker.best()[at].value && shrinker.best().size() < 2000;
       kept *= 2) {
    for (const Value size : {kept - 1, kept, kept + 1}) {
      const Value count = shrinker.best()[at].value - size;
      if (count > 0 && count <= room_at(shrinker, at)) cut(count);
    }
  }
  for (Value count = room_at(shrinker, at) / 2; count > 0 && !shrinker.is_tired(); count /= 2) {
    while (count <= room_at(shrinker, at) && cut(count) && count < 4) {
    }
  }
}

}  // namespace

void cut_ends(Shrinker& shrinker) {
  for (const End end : {End::back, End::front}) {
    for (const gen::Symbol* size : last_sizes_first(shrinker)) {
      if (size->loop != gen::no_symbol && shrinker.best().size() > 2000 && end == End::front)
        continue;
      shrinker.begin(fmt::format("lower {}", size->full_name));
      for_each_size(shrinker, [&](std::size_t at) {
        if (shrinker.best()[at].symbol == size->id) cut_end(shrinker, at, end);
      });
    }
  }
}

void erase_runs(Shrinker& shrinker) { for_each_run(shrinker, "erase from", offer_erasure); }

void merge_runs(Shrinker& shrinker) {
  if (shrinker.cost() <= cheap) for_each_run(shrinker, "merge within", offer_merger);
}

}  // namespace lockstep
