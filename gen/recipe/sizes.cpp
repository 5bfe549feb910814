#include "gen/recipe/sizes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "gen/recipe/swarm.hpp"

namespace lockstep::gen {
namespace {

/// Beside a size that is large on purpose, the others may not make an input huge.
constexpr double roomy_cells = 3e6;

std::vector<Value> boundaries_of(const Symbol& size) {
  std::set<Value> found;
  const auto add = [&](Wide round) {
    for (const Wide value : {round - 1, round, round + 1}) {
      if (value > 12 && value < limit_of(size) && size.range.contains(value))
        found.insert(static_cast<Value>(value));
    }
  };
  for (Wide power = 1; power <= limit_of(size); power *= 2) add(power);
  for (Wide power = 10; power <= limit_of(size); power *= 10) {
    for (const int multiple : {1, 2, 5}) add(multiple * power);
  }
  add(limit_of(size));
  return {found.begin(), found.end()};
}

/// Gives `size` its value, and each other size a random one up to `others`.
Recipe with_one_size(const Format& format, const Symbol& size, Value value, Value others,
                     Random& random) {
  Recipe recipe = random.one_in(4) ? Recipe{} : random_recipe(format, value, random);
  const auto fill = [&](Value most) {
    for (const Symbol* other : format.sizes())
      recipe.sizes[other->full_name] = random.between((most + 3) / 4, most);
    recipe.sizes[size.full_name] = value;
  };
  for (fill(others); others > 1 && estimated_cells(format, recipe) > roomy_cells;)
    fill(others /= 2);
  // A size inside a loop might have a pattern that keeps it from the value.
  for (const std::string& key : {size.name, size.full_name}) {
    recipe.patterns.erase(key);
    for (Phase& phase : recipe.phases) phase.patterns.erase(key);
  }
  return recipe;
}

void sometimes_thin_graphs(const Format& format, Recipe& recipe, Random& random) {
  if (format.has_graph() && random.one_in(3)) thin_graphs(format, recipe, random.logarithmic(0, 8));
}

bool is_summed(const Format& format, const Symbol& field) {
  return std::ranges::any_of(field.uses.feeds, [&](const Feed& feed) {
    const Aggregate& aggregate = *format[feed.aggregate].aggregate;
    return aggregate.function == Aggregate::Function::sum && !aggregate.is_count;
  });
}

/// A size and a later field whose product a rule must be bounding. See `share_out`.
std::optional<std::pair<const Symbol*, const Symbol*>> rivals_in(const Format& format) {
  for (const Symbol& field : format.symbols) {
    if (field.is_size || field.is_string() || field.range.low < 0 || field.loop == no_symbol ||
        !format[field.loop].counted_by || !is_summed(format, field))
      continue;
    if (const Symbol& count = format[format[field.loop].counted_by->symbol]; count.is_size)
      return {{&count, &field}};
  }
  for (const Symbol& row : format.symbols) {
    if (!row.counted_by || row.id == 0) continue;
    const Symbol& rows = format[row.id - 1];
    if (rows.kind != Symbol::Kind::loop || !rows.counted_by) continue;
    const auto [first, second] = std::minmax(rows.counted_by->symbol, row.counted_by->symbol);
    const Symbol& side = format[first];
    const Symbol& other = format[second];
    if (first != second && side.is_size && other.is_size && side.loop == other.loop &&
        Wide{limit_of(side)} * limit_of(other) > max_cells)
      return {{&side, &other}};
  }
  return std::nullopt;
}

}  // namespace

Value limit_of(const Symbol& size) {
  const Value high = Recipe{}.size_of(size);
  return high == Interval::of_values().high ? 1'000'000 : high;
}

Recipe recipe_up_to(const Format& format, Value scale, Random& random) {
  Recipe recipe = random.one_in(5) ? Recipe{} : random_recipe(format, scale, random);
  const auto sizes = format.sizes();
  const Symbol* const largest = sizes.empty() ? nullptr : random.pick(sizes);
  const bool is_balanced = random.one_in(2);
  for (const Symbol* size : sizes) {
    const Value most = std::max<Value>(1, std::min(scale, limit_of(*size)));
    const Value least = size->range.nearest(0) == 0 && random.one_in(16) ? 0 : 1;
    recipe.sizes[size->full_name] = size == largest ? random.between((most + 1) / 2, most)
                                    : is_balanced   ? random.between(least, most)
                                                    : random.logarithmic(least, most);
  }
  sometimes_thin_graphs(format, recipe, random);
  fit_to(format, recipe, 8 * static_cast<double>(scale) + 100, random);
  return recipe;
}

Recipe boundary_recipe(const Format& format, const Symbol& size, std::uint64_t index,
                       Random& random) {
  const std::vector<Value> all = boundaries_of(size);
  if (all.empty()) return lopsided_recipe(format, size, random);
  // Small ones cost next to nothing, so two turns in three go to the lower two thirds.
  const bool is_any = index % 3 == 2;
  const std::size_t reach = is_any ? all.size() : (2 * all.size() + 2) / 3;
  constexpr std::size_t prime_stride = 1009;
  const Value value = all[(is_any ? index / 3 : index - index / 3) * prime_stride % reach];
  const bool is_cheap = value <= 5000;
  return with_one_size(format, size, value,
                       is_cheap && random.one_in(2) ? random.pick(std::array{value, 4 * value})
                                                    : random.between(8, 160),
                       random);
}

Recipe lopsided_recipe(const Format& format, const Symbol& size, Random& random) {
  return with_one_size(format, size, limit_of(size), random.pick(std::array{1, 4, 16, 60, 60, 200}),
                       random);
}

Recipe full_recipe(const Format& format, Random& random) {
  Recipe recipe = random_recipe(format, largest_size(format), random);
  sometimes_thin_graphs(format, recipe, random);
  if (random.one_in(2))
    cut_inner_sizes(format, recipe, random.pick(std::array{0.5, 0.5, 0.1, 0.001}));
  if (rivals_in(format)) share_out(format, recipe, static_cast<Aspect>(random.below(3)));
  // One huge test is the worst case more often than many small ones are.
  for (const Symbol* size : format.sizes()) {
    if (size->loop == no_symbol) continue;
    const auto& outer = format[size->loop].counted_by;
    if (outer && format[outer->symbol].loop == no_symbol && size->tag == no_symbol &&
        random.one_in(2)) {
      recipe.sizes[format[outer->symbol].full_name] = 1;
    }
  }
  return recipe;
}

void thin_graphs(const Format& format, Recipe& recipe, Value extra) {
  for (const Symbol& end : format.symbols) {
    if (!end.role.is_edge_end() || end.bounded_by.empty() || !format[end.loop].counted_by) continue;
    const Symbol& vertices = format[end.bounded_by[0]];
    const Symbol& edges = format[format[end.loop].counted_by->symbol];
    if (vertices.is_size && edges.is_size && &edges != &vertices)
      recipe.sizes[edges.full_name] =
          std::max<Value>(0, std::min(recipe.size_of(vertices), limit_of(vertices)) - 1 + extra);
  }
}

void share_out(const Format& format, Recipe& recipe, Aspect aspect) {
  const auto rivals = rivals_in(format);
  if (!rivals) return;
  const auto [first, second] = *rivals;
  const Value limit = limit_of(*first);
  const Value few = second->is_size ? 1 : std::min<Value>(limit, 12);
  const Value value = aspect == Aspect::first_large ? limit
                      : aspect == Aspect::even      ? static_cast<Value>(std::sqrt(limit))
                                                    : few;
  recipe.sizes[first->full_name] = value;
  recipe.sizes.erase(second->full_name);
  // The bound on a sum is mostly that on one term, and a term is half of its bound on average.
  if (!second->is_size && aspect != Aspect::first_large && recipe.magnitude == 0)
    recipe.magnitude =
        Interval{1, Wide{1} << 62}.nearest(second->range.high / std::max<Value>(1, value / 2));
}

void cut_inner_sizes(const Format& format, Recipe& recipe, double share) {
  for (const Symbol* size : format.sizes()) {
    const bool is_inner = size->tag == no_symbol && !size->bounded_by.empty() &&
                          format[size->bounded_by[0]].loop == size->loop;
    if (!is_inner || !format[size->bounded_by[0]].is_size) continue;
    Value& value = recipe.sizes.try_emplace(size->full_name, limit_of(*size)).first->second;
    value = static_cast<Value>(std::ceil(static_cast<double>(value) * share));
  }
}

const Symbol* length_of(const Format& format) {
  const Symbol* length = nullptr;
  for (const Symbol& loop : format.symbols) {
    if (loop.kind != Symbol::Kind::loop || loop.loop != no_symbol || !loop.counted_by) continue;
    if (length == nullptr || length->id < loop.counted_by->symbol)
      length = &format[loop.counted_by->symbol];
  }
  return format.sizes().size() == 1 ? nullptr : length;
}

Value largest_size(const Format& format) {
  Value largest = 1;
  for (const Symbol* size : format.sizes()) largest = std::max(largest, limit_of(*size));
  return largest;
}

Recipe at_scale(const Format& format, const Recipe& recipe, Value scale) {
  constexpr Value tiny = 16;
  const Value largest = largest_size(format);
  if (scale >= largest) return recipe;
  Recipe smaller =
      scaled(format, recipe, static_cast<double>(scale) / static_cast<double>(largest));
  for (const Symbol* size : format.sizes()) {
    const Value limit = std::max<Value>(1, limit_of(*size));
    const Value value = std::min(recipe.size_of(*size), limit);
    const auto in_proportion = static_cast<Value>(Wide{value} * std::min(scale, limit) / limit);
    smaller.sizes[size->full_name] = std::max(std::min({value, tiny, scale}), in_proportion);
  }
  return smaller;
}

}  // namespace lockstep::gen
