#include "gen/recipe/generate.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"
#include "gen/format/builder.hpp"

namespace lockstep::gen {
namespace {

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
        streams_(format.symbols.size()) {}

  Value draw(const Symbol& symbol, Interval range, Progress at) override {
    if (range.low == range.high && symbol.holds_ranks()) return range.nearest(0);
    Stream& stream = advance(symbol, at);
    if (stream.ceiling) range.high = range.nearest(*stream.ceiling);
    if (stream.is_confined) {
      const Wide origin = range.nearest(0);
      range = range & Interval{origin - recipe_.magnitude, origin + recipe_.magnitude};
    }
    if (symbol.role.least_rise) {
      // Leaves room for the repetitions to come, or a pattern would cut the loop short.
      range.high =
          range.nearest(range.high - Wide{*symbol.role.least_rise} * (at.count - at.index - 1));
    }
    if (symbol.role.least_rise && stream.pattern->kind == Pattern::Kind::uniform) {
      // Or else it would reach the top within a few repetitions.
      range.high = range.nearest(range.low + 2 * range.width() / (at.count - at.index + 1));
    }
    const DrawContext context{
        stream.follows_phase ? Progress{at.index - stream.first, stream.end - stream.first} : at,
        stream.draws++, stream.salt, salt_,
        std::span(recent_).first(std::min(recent_count_, recent_.size()))};
    const Value value = gen::draw(*stream.pattern, range, context, random_);
    if (!symbol.holds_ranks()) recent_[recent_count_++ % recent_.size()] = value;
    return value;
  }

  std::size_t pick(std::span<const SymbolId> tags, Progress at) override {
    if (tags.size() == 1) return 0;
    double total = 0;
    for (const SymbolId tag : tags) total += advance(format_[tag], at).weight;
    const Stream& first = streams_[tags[0]];
    if (total == 0) return random_.below(tags.size());
    const Phase& phase = recipe_.phases[first.phase];
    const Value turn = (at.index - first.first) / phase.run;
    // Taking turns is picking by the fractional parts of multiples of 1 / total weight.
    const double point = phase.cycle     ? std::fmod(static_cast<double>(turn) + 0.5, total)
                         : phase.run > 1 ? Random(derive_seed(first.salt, turn)).fraction() * total
                                         : random_.fraction() * total;
    std::size_t index = 0;
    for (double sum = first.weight; sum <= point && index + 1 < tags.size();) {
      sum += streams_[tags[++index]].weight;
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
  /// One symbol's passage through one phase, with all that the recipe says of it looked up once.
  struct Stream {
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

  Stream& advance(const Symbol& symbol, Progress at) {
    Stream& stream = streams_[symbol.id];
    if (at.index >= stream.end || at.index < stream.latest || at.count != stream.count) {
      enter_phase(stream, symbol, at);
    }
    stream.latest = at.index;
    return stream;
  }

  void enter_phase(Stream& stream, const Symbol& symbol, Progress at) {
    static constexpr Pattern uniform;
    static constexpr Pattern highest{Pattern::Kind::highest};
    const bool same_run = at.index >= stream.latest && at.count == stream.count;
    const Pattern* const previous = stream.pattern;
    locate_phase(stream, at);
    const Phase& phase = recipe_.phases[stream.phase];
    stream.pattern = find_pattern(phase.patterns, symbol);
    stream.follows_phase = stream.pattern != nullptr;
    if (stream.pattern == nullptr) stream.pattern = find_pattern(recipe_.patterns, symbol);
    if (stream.pattern == nullptr) stream.pattern = symbol.is_size ? &highest : &uniform;
    if (!same_run || stream.pattern != previous) {
      stream.draws = 0;
      // Not from `random_`, or a repeated value would be another at each size of one recipe.
      stream.salt = derive_seed(derive_seed(salt_, symbol.id), ++stream.starts);
    }
    if (symbol.is_size) stream.ceiling = recipe_.size_of(symbol);
    stream.is_confined = recipe_.magnitude != 0 && symbol.is_field() && !symbol.is_size &&
                         !symbol.holds_ranks() && !symbol.role.least_rise &&
                         !format_.scales_with_size(symbol);
    if (symbol.is_tag() && !phase.mix.empty()) {
      stream.weight = phase.mix.contains(symbol.name) ? phase.mix.at(symbol.name) : 0;
    } else {
      stream.weight = 1;
    }
  }

  /// Every phase gets a repetition, however small its share, if there are enough.
  void locate_phase(Stream& stream, Progress at) const {
    double total = 0;
    for (const Phase& phase : recipe_.phases) total += phase.share;
    stream.count = at.count;
    stream.end = 0;
    double share = 0;
    for (stream.phase = 0;; ++stream.phase) {
      share += recipe_.phases[stream.phase].share;
      const Value later_phases = std::ssize(recipe_.phases) - 1 - stream.phase;
      const auto fair = static_cast<Value>(static_cast<double>(at.count) * share / total);
      stream.first = stream.end;
      stream.end = later_phases == 0
                       ? at.count
                       : std::max(stream.first + 1, std::min(fair, at.count - later_phases));
      if (at.index < stream.end || later_phases == 0) return;
    }
  }

  const Format& format_;
  const Recipe& recipe_;
  Random random_;
  std::uint64_t salt_;
  std::vector<Stream> streams_;
  std::array<Value, 16> recent_{};
  std::size_t recent_count_ = 0;
};

}  // namespace

Case generate(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  RecipeSource source(format, recipe, seed);
  Builder builder(format, {}, source, scramble(seed));
  if (auto built = builder.run(2000)) return std::move(*built);
  // Sizes at which the format is hard to satisfy may have used up the tries.
  for (Value size = 1024; size > 0; size /= 4) {
    Recipe smaller;
    for (const Symbol* symbol : format.sizes()) {
      smaller.sizes[symbol->full_name] = std::min(size, recipe.size_of(*symbol));
    }
    RecipeSource plain(format, smaller, derive_seed(seed, size));
    if (auto built = Builder(format, {}, plain, derive_seed(seed, -size)).run(2000)) {
      return std::move(*built);
    }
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
