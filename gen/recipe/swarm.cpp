#include "gen/recipe/swarm.hpp"

namespace lockstep::gen {
namespace {

using Kind = Pattern::Kind;

constexpr std::size_t max_random_phases = 4;

bool takes_pattern(const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::pattern_only) return true;
  return symbol.is_field() && symbol.range.width() > 1 &&
         (!symbol.is_size || symbol.loop != no_symbol);
}

/// Kinds that suit the symbol, each as often as it deserves to be drawn.
std::span<const Kind> kinds_for(const Symbol& symbol) {
  using enum Pattern::Kind;
  static constexpr std::array shapes = {highest,     highest,   highest,       lowest,   middle,
                                        caterpillar, near_high, near_high,     near_low, binomial,
                                        extremes,    uniform,   mostly_highest};
  static constexpr std::array arrangements = {ascending, ascending,   descending, lowest,
                                              highest,   alternating, uniform};
  static constexpr std::array tokens = {nth,        nth,           nth,           nth,      few,
                                        periodic,   ascending,     descending,    count_up, uniform,
                                        thue_morse, mostly_lowest, mostly_highest};
  static constexpr std::array letters = {
      lowest,    highest,    near_low,      few,           periodic,      periodic,
      ascending, descending, count_up,      mountain,      thue_morse,    ruler,
      fibonacci, mirrored,   mostly_lowest, mostly_lowest, mostly_highest};
  static constexpr std::array sizes = {uniform, uniform, logarithmic, descending, extremes};
  static constexpr std::array range_ends = {lowest,   highest,   highest,     near_low,
                                            near_low, near_high, logarithmic, extremes,
                                            few,      echo,      middle,      powers};
  static constexpr std::array numbers = {
      lowest,    lowest,    highest,    highest,    middle,        near_low,
      near_high, extremes,  extremes,   small,      logarithmic,   powers,
      repeated,  few,       few,        periodic,   echo,          echo,
      ascending, ascending, descending, descending, nearly_sorted, sawtooth,
      mountain,  count_up,  count_up,   count_down, alternating,   bit_reversal};
  static constexpr std::array members = {oldest,    oldest,      newest,   newest, again,
                                         again,     lowest,      highest,  middle, near_low,
                                         near_high, alternating, count_up, uniform};
  if (symbol.role.picked_column == 0) return members;
  if (symbol.role.is_shape()) return shapes;
  if (symbol.kind == Symbol::Kind::pattern_only) return arrangements;
  if (symbol.holds_ranks()) return tokens;
  if (symbol.is_string()) return letters;
  if (symbol.is_size) return sizes;
  return symbol.role.ends_range ? std::span<const Kind>(range_ends) : numbers;
}

Pattern random_pattern(const Symbol& symbol, Value scale, Random& random) {
  const bool is_wide = !symbol.is_string() && !symbol.holds_ranks() && !symbol.is_size &&
                       symbol.kind != Symbol::Kind::pattern_only && symbol.bounded_by.empty() &&
                       symbol.range.high >= 1000 && !symbol.role.picked_column;
  if (is_wide && random.one_in(12)) return {Kind::notable};
  Pattern pattern{random.pick(kinds_for(symbol))};
  if (const auto usual = about(pattern.kind).usual_amount) {
    pattern.amount = *usual <= 1 && !random.one_in(3) ? random.between(*usual, 1)
                     : random.one_in(4) ? random.logarithmic(1, std::max<Value>(2, scale))
                                        : random.between(1, 5);
  }
  if (pattern.kind == Kind::mostly_lowest || pattern.kind == Kind::mostly_highest)
    pattern.amount = random.logarithmic(3, std::max<Value>(8, scale));
  if (pattern.kind == Kind::nth) pattern.amount = random.between(1, symbol.token_count);
  // A stride of a power of two holds the low bits still, which skews whatever is derived from them.
  const bool counts = pattern.kind == Kind::count_up || pattern.kind == Kind::count_down;
  if (counts && random.one_in(3)) pattern.amount = Value{2} << random.logarithmic(0, 4);
  if (!symbol.role.is_shape() && random.one_in(12)) {
    const Value first = random.between(0, 7);
    pattern.from = static_cast<double>(first) / 8;
    pattern.to = static_cast<double>(random.between(first + 1, 8)) / 8;
  }
  return pattern;
}

void randomise_mix(const Format& format, Phase& phase, Value scale, Random& random) {
  const auto tags = format.tags();
  if (tags.empty()) return;
  phase.mix.clear();
  const std::size_t style = random.below(6);
  if (style > 0) phase.mix[random.pick(tags)->name] = 1;
  if (style == 2) {
    // Mostly one operation, and just enough of the others to see what it did.
    const auto odds = static_cast<double>(random.logarithmic(4, std::max<Value>(8, scale)));
    phase.mix.begin()->second = odds;
    for (const Symbol* tag : tags) phase.mix.emplace(tag->name, 1);
  }
  for (const Symbol* tag : tags) {
    if (style > 2 && random.one_in(2)) {
      phase.mix[tag->name] = style == 3 ? 1 : static_cast<double>(random.logarithmic(1, 16));
    }
  }
  // The tags of `case {add, assign}` are operations of their own too.
  for (const Symbol* tag : tags) {
    if (style > 0 && takes_pattern(*tag) && random.one_in(2))
      phase.patterns[tag->name] = {Kind::nth, random.between(1, tag->token_count)};
  }
  phase.cycle = random.one_in(8);
  phase.run = random.one_in(5) ? random.logarithmic(2, std::max<Value>(4, scale / 2)) : 1;
}

/// Gives patterns to some of the symbols. Fields of one name mostly share theirs.
template <class Filter>
void randomise_patterns(const Format& format, Patterns& patterns, Value scale, Random& random,
                        Filter wanted) {
  const double density = random.pick(std::array{0.0, 0.4, 0.7, 1.0});
  // What needs all fields to agree is exponentially rare if each draws alone, so it is drawn once.
  const bool all_repeat = random.one_in(12);
  for (const Symbol* symbol : format.select(takes_pattern)) {
    if (all_repeat && wanted(*symbol) && symbol->kind == Symbol::Kind::number && !symbol->is_size) {
      patterns[symbol->name] = {Kind::repeated};
    }
    if (!wanted(*symbol) || (random.fraction() >= density && !symbol->role.is_shape())) continue;
    const std::string& key = random.one_in(3) ? symbol->full_name : symbol->name;
    if (!patterns.contains(key)) patterns[key] = random_pattern(*symbol, scale, random);
  }
}

Phase random_phase(const Format& format, Value scale, Random& random) {
  Phase phase;
  if (random.one_in(3)) phase.share = static_cast<double>(random.logarithmic(1, 32));
  randomise_mix(format, phase, scale, random);
  // Lists are cut into phases less often than operations are: whole-list orders matter more.
  const bool with_lists = random.one_in(format.tags().empty() ? 2 : 5);
  randomise_patterns(format, phase.patterns, scale, random, [&](const Symbol& symbol) {
    const bool in_list =
        symbol.kind == Symbol::Kind::sequence || symbol.kind == Symbol::Kind::pattern_only;
    return symbol.loop != no_symbol && !in_list ? true : in_list && with_lists;
  });
  return phase;
}

/// A long run of one operation between two short phases of all of them. Whatever has a fixed
/// capacity overflows only if nothing drains it, and that shows only if something then reads it.
std::vector<Phase> run_between_probes(const Format& format, Phase run, Random& random) {
  run.share = 1;
  const Symbol& tag = *random.pick(format.tags());
  run.mix = {{tag.name, 1}};
  if (random.one_in(2)) run.patterns.clear();
  if (takes_pattern(tag)) run.patterns[tag.name] = {Kind::nth, random.between(1, tag.token_count)};
  // Values that all push one way add up.
  const Kind end =
      random.pick(std::array{Kind::highest, Kind::lowest, Kind::uniform, Kind::uniform});
  for (const Symbol* symbol : format.select(takes_pattern)) {
    const bool is_value =
        symbol->tag != no_symbol && !symbol->holds_ranks() && !format.scales_with_size(*symbol);
    if (is_value && end != Kind::uniform) run.patterns[symbol->full_name] = {end};
  }
  const Phase probe{.share = 1 / static_cast<double>(random.logarithmic(3, 64))};
  return {probe, run, probe};
}

/// Often fills the pools first, and often leaves the links of a forest to their fields' patterns.
void vary_pools(const Format& format, Recipe& recipe, Random& random) {
  for (const Symbol* pool : format.select(&Symbol::is_pool)) {
    if (pool->pool->is_forest() && random.one_in(2)) {
      recipe.patterns[format[pool->pool->shape].full_name] = {};
    }
  }
  const std::optional<Phase> filling = filling_phase(format);
  if (!filling || !random.one_in(3)) return;
  if (recipe.phases.size() == 1) recipe.phases.push_back(recipe.phases[0]);
  recipe.phases[0].mix = filling->mix;
}

void change_pattern(const Format& format, Recipe& recipe, Phase& phase, Value scale,
                    Random& random) {
  const auto symbols = format.select([&](const Symbol& symbol) {
    return takes_pattern(symbol) && (symbol.tag == no_symbol || phase.mix.empty() ||
                                     phase.mix.contains(format[symbol.tag].name));
  });
  if (symbols.empty()) return;
  const Symbol& symbol = *random.pick(symbols);
  const bool is_global = symbol.tag == no_symbol && !random.one_in(3);
  if (is_global) {
    for (Phase& each : recipe.phases) {
      each.patterns.erase(symbol.name);
      each.patterns.erase(symbol.full_name);
    }
  }
  Patterns& patterns = is_global ? recipe.patterns : phase.patterns;
  patterns.erase(symbol.full_name);
  Pattern& pattern = patterns[random.one_in(2) ? symbol.name : symbol.full_name];
  pattern = random.one_in(8) ? Pattern{} : random_pattern(symbol, scale, random);
}

}  // namespace

std::optional<Phase> filling_phase(const Format& format) {
  Phase phase;
  for (const Symbol* tag : format.tags()) {
    if (tag->role.pool_growth > 0) phase.mix[tag->name] = 1;
  }
  return phase.mix.empty() ? std::nullopt : std::optional(phase);
}

void root_graphs(const Format& format, Recipe& recipe) {
  for (const Symbol& symbol : format.symbols) {
    const Role::InGraph part = symbol.role.in_graph;
    if (part == Role::InGraph::labels) recipe.patterns[symbol.full_name] = {Kind::ascending};
    if (part == Role::InGraph::turned) recipe.patterns[symbol.full_name] = {Kind::lowest};
  }
}

Recipe random_recipe(const Format& format, Value scale, Random& random) {
  Recipe recipe;
  recipe.magnitude = random.pick(std::array<Value, 10>{0, 0, 0, 0, 1, 2, 3, 9, 30, scale});
  randomise_patterns(format, recipe.patterns, scale, random,
                     [](const Symbol& symbol) { return symbol.tag == no_symbol; });
  if (format.has_graph() && random.one_in(3)) root_graphs(format, recipe);
  recipe.phases.resize(random.pick(std::array{1, 1, 1, 1, 2, 2, 2, 3, 3, 4}));
  for (Phase& phase : recipe.phases) phase = random_phase(format, scale, random);
  vary_pools(format, recipe, random);
  if (!format.tags().empty() && random.one_in(5)) {
    recipe.phases = run_between_probes(format, recipe.phases[0], random);
    return recipe;
  }
  // A last phase of everything looks at the state that the others built.
  if (recipe.phases.size() > 1 && random.one_in(3)) recipe.phases.back() = {.share = 0.25};
  return recipe;
}

Recipe mutate_recipe(const Format& format, Recipe recipe, Value scale, Random& random) {
  auto& phases = recipe.phases;
  const auto phase = phases.begin() + random.below(phases.size());
  const auto sizes = format.sizes();
  switch (random.below(12)) {
    case 0: randomise_mix(format, *phase, scale, random); break;
    case 1: *phase = random_phase(format, scale, random); break;
    case 2:
    case 3:
      if (phases.size() < max_random_phases) {
        const auto where = phase + random.below(2);
        phases.insert(where, random_phase(format, scale, random));
      }
      break;
    case 4:
      phase->share = std::clamp(phase->share * (random.one_in(2) ? 2 : 0.5), 1.0 / 1024, 1024.0);
      break;
    case 5:
      if (const auto plainer = plainer_recipes(recipe); !plainer.empty())
        return random.pick(plainer);
      break;
    case 6:
      if (!sizes.empty() && !random.one_in(3)) {
        Value& size = recipe.sizes[random.pick(sizes)->full_name];
        size = random.pick(std::array<Value, 6>{scale, scale, scale / 2, scale / 8, 1, 2});
      } else {
        recipe.magnitude = random.pick(std::array<Value, 4>{0, 0, 1, 3});
      }
      break;
    default: change_pattern(format, recipe, *phase, scale, random);
  }
  return recipe;
}

std::vector<Recipe> plainer_recipes(const Recipe& recipe) {
  std::vector<Recipe> found;
  const auto copy = [&]() -> Recipe& { return found.emplace_back(recipe); };
  for (std::size_t i = 0; i < recipe.phases.size() && recipe.phases.size() > 1; ++i) {
    auto& phases = copy().phases;
    phases.erase(phases.begin() + i);
  }
  for (std::size_t i = 0; i < recipe.phases.size(); ++i) {
    const Phase& phase = recipe.phases[i];
    for (const auto& [tag, weight] : phase.mix) {
      if (phase.mix.size() > 1) copy().phases[i].mix.erase(tag);
    }
    for (const auto& [name, pattern] : phase.patterns) copy().phases[i].patterns.erase(name);
    if (phase.cycle) copy().phases[i].cycle = false;
    if (phase.run != 1) copy().phases[i].run = 1;
  }
  for (const auto& [name, pattern] : recipe.patterns) copy().patterns.erase(name);
  if (recipe.magnitude != 0) copy().magnitude = 0;
  return found;
}

void fit_to(const Format& format, Recipe& recipe, double cells, Random& random) {
  const auto sizes = format.sizes();
  double estimate = estimated_cells(format, recipe);
  for (int tries = 0; tries < 200 && estimate > cells && !sizes.empty(); ++tries) {
    const Symbol& size = *random.pick(sizes);
    const Value before = recipe.size_of(size);
    recipe.sizes[size.full_name] = before / 2;
    // A size that hardly adds cells, such as a range of positions, stays as it is.
    const double halved = estimated_cells(format, recipe);
    if (halved < estimate * 0.9) {
      estimate = halved;
    } else {
      recipe.sizes[size.full_name] = before;
    }
  }
}

}  // namespace lockstep::gen
