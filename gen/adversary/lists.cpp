// Orders and shapes of lists. The first parameter chooses among a construction's forms.
#include <numeric>

#include "gen/adversary/canvas.hpp"
#include "gen/format/builder.hpp"

namespace lockstep::gen::adversary {
namespace {

/// Lists, and values on repeated lines.
Fields list_fields(const Format& format) {
  return format.select([&](const Symbol& field) {
    return is_number(field) && field.loop != no_symbol && field.tag == no_symbol &&
           (field.kind == Symbol::Kind::sequence || !format.scales_with_size(field));
  });
}

using Filler = std::function<void(Canvas& canvas, const Places& run, Interval range)>;

Case fill_lists(const Format& format, const Recipe& recipe, std::uint64_t seed,
                const Filler& fill) {
  Canvas canvas(format, recipe, seed);
  for (const Symbol* field : list_fields(format)) {
    for (const Places& run : canvas.runs(*field)) {
      Interval range = field->range & Interval::of_values();
      if (format.scales_with_size(*field))
        range.high = range.nearest(range.low + std::ssize(run) - 1);
      fill(canvas, run, range);
    }
  }
  return canvas.finish();
}

enum Killer { adaptive, middle_swaps, organ_pipe, musser, killer_count };

/// The ranks of `count` values. They must be exact: with any jitter, the sort is quick.
std::vector<Value> killer_order(Killer kind, Value count, Random& random) {
  std::vector<Value> order(count);
  const Value half = count / 2;
  if (kind == middle_swaps) {
    std::iota(order.begin(), order.end(), 0);
    for (Value i = 0; i < count; ++i) std::swap(order[i], order[i / 2]);
  } else if (kind == organ_pipe) {
    for (Value i = 0; i < count; ++i) order[i] = std::min(i, count - 1 - i);
  } else if (kind == musser) {
    order.back() = count;
    for (Value i = 1; i <= half; ++i) {
      order[i - 1] = i % 2 == 1 ? i : half + i - 1;
      order[half + i - 1] = 2 * i;
    }
  } else {
    // What McIlroy's adversary makes of a median of three. It defeats the usual middle pivots too.
    for (Value& value : order) value = random.between(count + 1, 4 * count);
    for (Value middle = (count - 1) / 2, j = 0; 2 * j < middle; ++j) {
      order[2 * j] = 2 * j + 1;
      order[middle + j] = 2 * j + 2;
    }
  }
  replace_by_ranks(order);
  return order;
}

}  // namespace

std::vector<Recipe> order_variants(const Format& format) {
  return with_each_parameter({one_large_test(format)},
                             list_fields(format).empty() ? 0 : killer_count);
}

std::vector<Recipe> list_variants(const Format& format) {
  return with_each_parameter({one_large_test(format)}, list_fields(format).empty() ? 0 : 2);
}

Case quicksort_killer(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto kind = static_cast<Killer>(parameter(recipe, 0, {0, killer_count - 1}));
  return fill_lists(format, recipe, seed, [&](Canvas& canvas, const Places& run, Interval range) {
    const std::vector<Value> order = killer_order(kind, std::ssize(run), canvas.random());
    const Wide width = std::min<Wide>(range.width(), std::ssize(run));
    for (std::size_t i = 0; i < run.size(); ++i)
      canvas.set(run[i], range.low + order[i] * width / std::ssize(run));
  });
}

Case convex_list(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const bool is_concave = parameter(recipe, 0, {0, 1}) == 1;
  return fill_lists(format, recipe, seed, [&](Canvas& canvas, const Places& run, Interval range) {
    const Wide count = std::ssize(run);
    for (Wide i = 0; i < count; ++i) {
      const Wide rise = (range.width() - 1) * (2 * i - count) * (2 * i - count) / (count * count);
      canvas.set(run[static_cast<std::size_t>(i)],
                 is_concave ? range.high - rise : range.low + rise);
    }
  });
}

Case bare_majority(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_lists(format, recipe, seed, [](Canvas& canvas, Places run, Interval range) {
    Random& random = canvas.random();
    const Value winner = random.between(range.low, range.high);
    const std::optional<Value> rival =
        random.one_in(2) ? std::optional(random.between(range.low, range.high)) : std::nullopt;
    const std::size_t votes = run.size() / 2 + !random.one_in(4);
    random.shuffle(run);
    for (std::size_t i = 0; i < run.size(); ++i) {
      if (i < votes || rival) canvas.set(run[i], i < votes ? winner : *rival);
    }
  });
}

}  // namespace lockstep::gen::adversary
