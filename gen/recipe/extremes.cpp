#include "gen/recipe/extremes.hpp"

#include <fmt/format.h>

#include <bit>

#include "gen/recipe/sizes.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep::gen {
namespace {

using Kind = Pattern::Kind;

Patterns widest_ranges(const Format& format) {
  Patterns patterns;
  for (const Symbol& symbol : format.symbols) {
    if (!symbol.role.ends_range || symbol.is_size || !format[symbol.id - 1].is_field()) continue;
    patterns[symbol.full_name] = {Kind::highest};
    patterns.try_emplace(format[symbol.id - 1].full_name, Pattern{Kind::lowest});
  }
  return patterns;
}

/// One operation alone. A set of tags stands for two: its first and its last.
void add_alone(const Symbol& tag, const Patterns& patterns, std::string_view kind,
               std::vector<Recipe>& recipes) {
  const Recipe alone{.description = fmt::format("only operation {}, {}", tag.name, kind),
                     .patterns = patterns,
                     .phases = {{.mix = {{tag.name, 1}}}}};
  if (tag.range.width() == 1) return recipes.push_back(alone);
  for (const Kind end : {Kind::lowest, Kind::highest})
    recipes.emplace_back(alone).phases[0].patterns[tag.name] = {end};
}

/// What an extreme builds up shows only if some ordinary operations look at it afterwards.
Phase probing_phase(const Format& format) {
  Phase probe{.share = 0.005};
  for (const Symbol& symbol : format.symbols) {
    const bool is_argument =
        symbol.kind == Symbol::Kind::number && symbol.loop != no_symbol && !symbol.is_size;
    if (is_argument && (symbol.tag != no_symbol || format.scales_with_size(symbol)))
      probe.patterns[symbol.full_name] = {};
  }
  return probe;
}

/// The same pattern in every string. String algorithms differ only where a text matches itself, so
/// these match everywhere, almost everywhere, at every scale, or with a short period.
void add_words(const Format& format, std::vector<Recipe>& recipes) {
  for (const std::string text :
       {"lowest", "thue-morse", "mostly-lowest 3000", "fibonacci", "alternating 0", "periodic 3",
        "mostly-highest 8", "mostly-lowest 8"}) {
    const Pattern pattern = Pattern::parse(text);
    Recipe recipe{.description = text + " strings"};
    for (const Symbol* string : format.select(&Symbol::is_string)) {
      recipe.patterns[string->full_name] = pattern;
      // A word that is made by doubling has its structure only at a length that doubling reaches.
      if (pattern.kind != Kind::thue_morse || !string->counted_by) continue;
      const Symbol& length = format[string->counted_by->symbol];
      recipe.sizes[length.full_name] =
          static_cast<Value>(std::bit_floor<std::uint64_t>(limit_of(length)));
    }
    if (!recipe.patterns.empty()) recipes.push_back(std::move(recipe));
  }
}

/// A total is greatest with the most terms, each at its largest, so the path has the heaviest
/// edges.
void add_trees(const Format& format, std::vector<Recipe>& recipes) {
  for (const std::string shape : {"deep", "path", "caterpillar", "star", "binary"}) {
    Recipe recipe{.description = shape + " trees"};
    std::optional<SymbolId> edges;
    for (const Symbol& symbol : format.symbols) {
      if (symbol.role.is_shape()) recipe.patterns[symbol.full_name] = Pattern::parse(shape);
      if (symbol.role.is_edge_end()) edges = symbol.loop;
      const bool is_weight =
          symbol.loop == edges && symbol.is_field() && !symbol.role.is_edge_end();
      if (is_weight && shape == "path") recipe.patterns[symbol.full_name] = {Kind::highest};
    }
    if (recipe.patterns.empty()) return;
    root_graphs(format, recipe);
    thin_graphs(format, recipe, 0);
    if (const auto filling = filling_phase(format)) recipe.phases = {*filling, {}};
    recipes.push_back(std::move(recipe));
  }
}

/// Fills the pools, and then takes from them as a queue, a stack and a heap would, and at one spot.
void add_picks(const Format& format, std::vector<Recipe>& recipes) {
  const auto picks = format.select([](const Symbol& s) { return s.role.picked_column == 0; });
  if (picks.empty()) return;
  for (const std::string order : {"uniform", "oldest", "newest", "lowest", "again"}) {
    Recipe recipe{.description = "full pools, picking " + order};
    if (order == "oldest") recipe.patterns["*"] = {Kind::ascending};
    for (const Symbol* pick : picks) recipe.patterns[pick->full_name] = Pattern::parse(order);
    if (const auto filling = filling_phase(format)) recipe.phases = {*filling, {}};
    recipes.push_back(std::move(recipe));
  }
}

/// For the numbers that are neither sizes nor positions: the values that programs treat apart. 0 is
/// special wherever it lies, and the other extremes reach it only at an end of a range.
void add_values(const Format& format, std::vector<Recipe>& recipes) {
  Recipe zeros{.description = "zeros"};
  Recipe notable{.description = "notable numbers"};
  // Limits are round, so totals that are made of them fit a double's 53 bits where others do not.
  Recipe unround{.description = "large numbers that are not round"};
  for (const Symbol* size : format.sizes())
    unround.sizes[size->full_name] = (limit_of(*size) - 1) | 1;
  for (const Symbol& symbol : format.symbols) {
    if (!symbol.is_field() || symbol.is_size || symbol.holds_ranks() || symbol.is_string() ||
        symbol.role.picked_column || format.scales_with_size(symbol))
      continue;
    if (symbol.range.low < 0 && symbol.range.high > 0)
      zeros.patterns[symbol.full_name] = {Kind::small, 0};
    if (symbol.range.high < 1000 || symbol.digits > 0) continue;
    notable.patterns[symbol.full_name] = {Kind::notable};
    unround.patterns[symbol.full_name] = Pattern::parse("repeated in 0.9..1");
  }
  if (!zeros.patterns.empty()) recipes.push_back(std::move(zeros));
  if (notable.patterns.empty()) return;
  recipes.push_back({.description = "two or three values", .magnitude = 1});
  recipes.push_back(std::move(notable));
  recipes.push_back(std::move(unround));
}

/// A number beside the sizes, such as a threshold, has no order to be in. In its middle it splits
/// the others in two.
Patterns ordered(const Format& format, Kind order) {
  Patterns patterns = {{"*", {order}}};
  for (const Symbol& field : format.symbols) {
    const bool is_beside_a_size = std::ranges::count(format.sizes(), field.loop, &Symbol::loop) > 0;
    if (field.kind == Symbol::Kind::number && !field.is_size && field.tag == no_symbol &&
        is_beside_a_size)
      patterns[field.full_name] = {Kind::middle};
  }
  return patterns;
}

/// Each of the phases with each of the patterns on `field`, or just the phases if that is null.
std::vector<Phase> crossed(const std::vector<Phase>& phases, const Symbol* field,
                           const std::vector<Pattern>& patterns) {
  if (field == nullptr) return phases;
  std::vector<Phase> all;
  for (const Phase& phase : phases) {
    for (const Pattern& pattern : patterns)
      all.emplace_back(phase).patterns[field->full_name] = pattern;
  }
  return all;
}

std::vector<Phase> phases_of_operation(const Format& format, const Symbol& tag) {
  constexpr Value most_modes = 6;
  const Symbol* mode = nullptr;
  const Symbol* range_end = nullptr;
  std::vector<const Symbol*> numbers;
  for (const Symbol& field : std::span(format.symbols).subspan(tag.id, tag.last - tag.id + 1)) {
    if (field.token_count > 1 && mode == nullptr) mode = &field;
    if (field.role.ends_range) range_end = &field;
    if (field.kind == Symbol::Kind::number && !field.role.ends_range && !field.is_size)
      numbers.push_back(&field);
  }
  std::vector<Phase> orders;
  for (const char* order :
       {"count-up", "count-up 2", "count-down", "lowest", "highest", "middle", "alternating"}) {
    Phase phase{.mix = {{tag.name, 1}}};
    for (const Symbol* number : numbers) phase.patterns[number->full_name] = Pattern::parse(order);
    if (orders.empty() || !numbers.empty()) orders.push_back(std::move(phase));
  }
  std::vector<Pattern> modes;
  for (Value nth = 1; mode != nullptr && nth <= std::min(mode->token_count, most_modes); ++nth)
    modes.push_back({Kind::nth, nth});
  return crossed(crossed(orders, mode, modes), range_end, {{Kind::lowest}, {Kind::highest}});
}

}  // namespace

std::vector<Phase> single_operation_phases(const Format& format) {
  std::vector<Phase> all;
  for (const Symbol* tag : format.tags())
    std::ranges::move(phases_of_operation(format, *tag), std::back_inserter(all));
  return all;
}

std::vector<Recipe> extreme_recipes(const Format& format) {
  const Patterns widest = widest_ranges(format);
  Patterns heaviest = widest;
  heaviest["*"] = {Kind::highest};
  const Patterns longest = {{"*", {Kind::longest}}};
  const auto tags = format.tags().size() > 1 ? format.tags() : std::vector<const Symbol*>{};
  const auto has_range = [&](const Symbol* tag) {
    return std::ranges::any_of(format.symbols, [&](const Symbol& field) {
      return field.tag == tag->id && widest.contains(field.full_name);
    });
  };
  // A slow program gets through only the first few, so the likeliest to matter come first.
  std::vector<Recipe> recipes = {{.description = "uniform"}};
  add_trees(format, recipes);
  add_picks(format, recipes);
  add_words(format, recipes);
  for (const Symbol* tag : tags) {
    if (has_range(tag)) add_alone(*tag, heaviest, "widest ranges", recipes);
  }
  for (const Symbol* tag : tags) add_alone(*tag, longest, "longest text", recipes);
  recipes.push_back({.description = "largest values", .patterns = heaviest});
  if (tags.empty()) recipes.push_back({.description = "longest text", .patterns = longest});
  add_values(format, recipes);
  recipes.push_back(
      {.description = "ascending values", .patterns = ordered(format, Kind::ascending)});
  recipes.push_back(
      {.description = "descending values", .patterns = ordered(format, Kind::descending)});
  recipes.push_back({.description = "smallest values", .patterns = {{"*", {Kind::lowest}}}});
  for (const Symbol* tag : tags) add_alone(*tag, {}, "uniform", recipes);
  recipes.push_back({.description = "alternating ends", .patterns = {{"*", {Kind::alternating}}}});
  if (const Phase probe = probing_phase(format); !probe.patterns.empty()) {
    for (Recipe& recipe : std::span(recipes).subspan(1)) recipe.phases.push_back(probe);
  }
  for (std::size_t i = 1; i < recipes.size(); ++i) {
    if (recipes[i].patterns != heaviest) cut_inner_sizes(format, recipes[i], 0.5);
    share_out(format, recipes[i], static_cast<Aspect>(i % 3));
  }
  // Access in order is the extreme for a structure that adapts to its use. These get no probing
  // phase, which would let it recover, and are spread out so as not to delay the others.
  std::vector<Recipe> in_order;
  for (const Symbol* tag : tags) {
    if (!has_range(tag) && tag->last > tag->id)
      add_alone(*tag, {{"*", {Kind::ascending}}}, "in order", in_order);
  }
  for (std::size_t i = 0; i < in_order.size(); ++i)
    recipes.insert(recipes.begin() + std::min(1 + 5 * i, recipes.size()), in_order[i]);
  return recipes;
}

}  // namespace lockstep::gen
