#include "gen/recipe/generate.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"
#include "gen/format/builder.hpp"

namespace lockstep::gen {
namespace {

/// The effort that all the tries at smaller sizes share, and what one size may take of it.
constexpr Value fallback_effort = 3'000'000;
constexpr Value effort_per_fallback = 400'000;

const Pattern* find_pattern(const Patterns& patterns, const Symbol& symbol) {
  if (patterns.empty()) return nullptr;
  auto found = patterns.find(symbol.full_name);
  if (found == patterns.end()) found = patterns.find(symbol.name);
  if (found == patterns.end() && !symbol.is_size && !symbol.is_tag()) found = patterns.find("*");
  return found == patterns.end() ? nullptr : &found->second;
}

/// Draws what a recipe says.
class RecipeSource : public Source {
 public:
  RecipeSource(const Format& format, const Recipe& recipe, std::uint64_t seed)
      : format_(format),
        recipe_(recipe),
        random_(seed),
        salt_(random_.bits()),
        cursors_(format.symbols.size()) {}

  Value draw(const Symbol& symbol, Interval range, Progress at) override {
    if (range.low == range.high && symbol.holds_ranks()) return range.nearest(0);
    Cursor& cursor = advance(symbol, at);
    if (cursor.ceiling) range.high = range.nearest(*cursor.ceiling);
    if (cursor.is_confined) {
      const Wide origin = range.nearest(0);
      range = range & Interval{origin - recipe_.magnitude, origin + recipe_.magnitude};
    }
    if (symbol.role.least_rise) {
      // Leaves room for the repetitions to come, or a pattern would cut the loop short.
      range.high =
          range.nearest(range.high - Wide{*symbol.role.least_rise} * (at.count - at.index - 1));
    }
    if (symbol.role.least_rise && cursor.pattern->kind == Pattern::Kind::uniform) {
      // Or else it would reach the top within a few repetitions.
      range.high = range.nearest(range.low + 2 * range.width() / (at.count - at.index + 1));
    }
    const DrawContext context{
        .progress = cursor.follows_phase
                        ? Progress{at.index - cursor.first, cursor.end - cursor.first}
                        : at,
        .draws = cursor.draws++,
        .own_salt = cursor.salt,
        .shared_salt = salt_,
        .recent = std::span(recent_).first(std::min(recent_count_, recent_.size()))};
    const Value value = gen::draw(*cursor.pattern, range, context, random_);
    if (!symbol.holds_ranks() && !symbol.role.picked_column)
      recent_[recent_count_++ % recent_.size()] = value;
    return value;
  }

  Order order(const Symbol& symbol, Progress at) override {
    using enum Pattern::Kind;
    const Pattern::Kind kind = advance(symbol, at).pattern->kind;
    if (kind == again) return Order::again;
    return kind == oldest || kind == newest ? Order::by_age : Order::by_value;
  }

  std::size_t pick(std::span<const SymbolId> tags, Progress at) override {
    if (tags.size() == 1) return 0;
    double total = 0;
    for (const SymbolId tag : tags) total += advance(format_[tag], at).weight;
    const Cursor& first = cursors_[tags[0]];
    if (total == 0) return random_.below(tags.size());
    const Phase& phase = recipe_.phases[first.phase];
    const Value turn = (at.index - first.first) / phase.run;
    // Taking turns is picking by the fractional parts of multiples of 1 / total weight.
    const double point = phase.cycle     ? std::fmod(static_cast<double>(turn) + 0.5, total)
                         : phase.run > 1 ? Random(derive_seed(first.salt, turn)).fraction() * total
                                         : random_.fraction() * total;
    std::size_t index = 0;
    for (double sum = first.weight; sum <= point && index + 1 < tags.size();) {
      sum += cursors_[tags[++index]].weight;
    }
    return index;
  }

  bool is_uniform(const Symbol& symbol) const override {
    const auto has_none = [&](const Patterns& patterns) {
      const Pattern* pattern = find_pattern(patterns, symbol);
      return pattern == nullptr || *pattern == Pattern{};
    };
    return has_none(recipe_.patterns) &&
           std::ranges::all_of(recipe_.phases, has_none, &Phase::patterns);
  }

 private:
  /// Where one symbol is in the recipe, with all that its phase says of it looked up once.
  struct Cursor {
    /// The phase covers repetitions [first, end) of `count`.
    Value first = 0;
    Value end = 0;
    Value count = 0;
    Value latest = 0;
    std::size_t phase = 0;
    const Pattern* pattern = nullptr;
    bool follows_phase = false;
    bool is_confined = false;
    std::optional<Value> ceiling;
    double weight = 1;
    Value draws = 0;
    std::uint64_t salt = 0;
    std::uint64_t starts = 0;
  };

  Cursor& advance(const Symbol& symbol, Progress at) {
    Cursor& cursor = cursors_[symbol.id];
    if (at.index >= cursor.end || at.index < cursor.latest || at.count != cursor.count) {
      enter_phase(cursor, symbol, at);
    }
    cursor.latest = at.index;
    return cursor;
  }

  void enter_phase(Cursor& cursor, const Symbol& symbol, Progress at) {
    static constexpr Pattern uniform;
    static constexpr Pattern highest{Pattern::Kind::highest};
    const bool same_run = at.index >= cursor.latest && at.count == cursor.count;
    const Pattern* const previous = cursor.pattern;
    locate_phase(cursor, at);
    const Phase& phase = recipe_.phases[cursor.phase];
    cursor.pattern = find_pattern(phase.patterns, symbol);
    cursor.follows_phase = cursor.pattern != nullptr;
    if (cursor.pattern == nullptr) cursor.pattern = find_pattern(recipe_.patterns, symbol);
    if (cursor.pattern == nullptr) cursor.pattern = symbol.is_size ? &highest : &uniform;
    if (!same_run || cursor.pattern != previous) {
      cursor.draws = 0;
      // Not from `random_`, or a repeated value would be another at each size of one recipe.
      cursor.salt = derive_seed(derive_seed(salt_, symbol.id), ++cursor.starts);
    }
    if (symbol.is_size) cursor.ceiling = recipe_.size_of(symbol);
    cursor.is_confined = recipe_.magnitude != 0 && symbol.is_field() && !symbol.is_size &&
                         !symbol.holds_ranks() && !symbol.role.least_rise &&
                         !symbol.role.picked_column && !format_.scales_with_size(symbol);
    if (symbol.is_tag() && !phase.mix.empty()) {
      cursor.weight = phase.mix.contains(symbol.name) ? phase.mix.at(symbol.name) : 0;
    } else {
      cursor.weight = 1;
    }
  }

  /// Every phase gets a repetition, however small its share, if there are enough.
  void locate_phase(Cursor& cursor, Progress at) const {
    double total = 0;
    for (const Phase& phase : recipe_.phases) total += phase.share;
    cursor.count = at.count;
    cursor.end = 0;
    double share = 0;
    for (cursor.phase = 0;; ++cursor.phase) {
      share += recipe_.phases[cursor.phase].share;
      const Value later_phases = std::ssize(recipe_.phases) - 1 - cursor.phase;
      const auto fair = static_cast<Value>(static_cast<double>(at.count) * share / total);
      cursor.first = cursor.end;
      cursor.end = later_phases == 0
                       ? at.count
                       : std::max(cursor.first + 1, std::min(fair, at.count - later_phases));
      if (at.index < cursor.end || later_phases == 0) return;
    }
  }

  const Format& format_;
  const Recipe& recipe_;
  Random random_;
  std::uint64_t salt_;
  std::vector<Cursor> cursors_;
  std::array<Value, 16> recent_{};
  std::size_t recent_count_ = 0;
};

}  // namespace

Case generate(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  RecipeSource source(format, recipe, seed);
  Builder builder(format, {}, source, scramble(seed));
  if (auto built = builder.run(2000)) return std::move(*built);
  // Sizes at which the format is hard to satisfy may have used up the tries.
  Value effort = 0;
  for (Value size = 1024; size > 0 && effort < fallback_effort; size /= 4) {
    Recipe smaller;
    for (const Symbol* symbol : format.sizes()) {
      smaller.sizes[symbol->full_name] = std::min(size, recipe.size_of(*symbol));
    }
    RecipeSource plain(format, smaller, derive_seed(seed, size));
    Builder fallback(format, {}, plain, derive_seed(seed, -size));
    fallback.limit_patience(effort_per_fallback);
    if (auto built = fallback.run(2000)) return std::move(*built);
    effort += fallback.effort();
  }
  throw Error(builder.explain_dead_end());
}

std::optional<Case> complete(const Format& format, std::span<const Cell> draft,
                             const Recipe& recipe, std::uint64_t seed, Value cell_limit) {
  RecipeSource source(format, recipe, seed);
  Builder builder(format, draft, source, scramble(seed));
  builder.limit_cells(cell_limit);
  return builder.run(4);
}

}  // namespace lockstep::gen
