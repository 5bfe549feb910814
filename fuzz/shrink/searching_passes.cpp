#include "fuzz/shrink/passes.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/eraser.hpp"
#include "gen/mutate/mutate.hpp"
#include "gen/recipe/enumerate.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep {
namespace {

constexpr std::size_t batch_size = 64;
/// Searching pays only where a change at random has a fair chance to keep the failure.
constexpr std::size_t searchable_cells = 400;

/// `input` with one thing fewer of what a random size counts.
std::optional<gen::Case> without_one(const gen::Format& format, const gen::Case& input,
                                     Random& random) {
  std::vector<std::size_t> sizes;
  for (std::size_t at = 0; at < input.size(); ++at) {
    const gen::Symbol& symbol = format[input[at].symbol];
    if (symbol.is_size && input[at].value > symbol.range.nearest(0)) sizes.push_back(at);
  }
  if (sizes.empty()) return std::nullopt;
  const std::size_t at = random.pick(sizes);
  const auto mode = static_cast<gen::Erasure::Mode>(random.below(3));
  return gen::repair(
      format, gen::erase(format, input, {at, random.between(0, input[at].value - 1), 1, mode}));
}

/// A random input whose sizes add up to a little less than `limit`, however they share it.
gen::Case fresh_below(const gen::Format& format, gen::Value limit, Random& random) {
  gen::Recipe recipe = random.one_in(2) ? gen::Recipe{} : gen::random_recipe(format, limit, random);
  if (random.one_in(2)) recipe.magnitude = random.between(1, 4);
  auto sizes = format.sizes();
  random.shuffle(sizes);
  gen::Value left = limit - 1;
  for (const gen::Symbol* size : sizes) {
    const gen::Value most = std::max<gen::Value>(1, left - 1);
    left -= recipe.sizes[size->full_name] = size == sizes.back() ? left : random.between(1, most);
  }
  gen::fit_to(format, recipe, searchable_cells, random);
  return gen::generate(format, recipe, random.bits());
}

}  // namespace

bool enumerate_below(Shrinker& shrinker) {
  shrinker.begin("enumerate");
  if (shrinker.best().size() > searchable_cells || shrinker.format().sizes().empty()) return false;
  // With every value if that gives few enough inputs, and otherwise with the simplest values.
  const int most = shrinker.options().cheap_tries;
  for (const gen::Value widest : {most + 1, 5}) {
    gen::Enumerator enumerator(shrinker.format(), widest, shrinker.best_size());
    std::vector<gen::Case> smaller;
    while (std::ssize(smaller) <= most) {
      auto input = enumerator.next();
      if (!input) break;
      smaller.push_back(std::move(*input));
    }
    if (std::ssize(smaller) > most) continue;
    for (auto next = smaller.begin(); next != smaller.end();) {
      const auto end = next + std::min<std::size_t>(batch_size, smaller.end() - next);
      if (!shrinker.offer_all({std::exchange(next, end), end}).empty()) return false;
    }
    return enumerator.is_complete() && !shrinker.is_tired();
  }
  return false;
}

void search_below(Shrinker& shrinker) {
  shrinker.begin("search below");
  const gen::Format& format = shrinker.format();
  const Wide size = shrinker.best_size();
  if (shrinker.best().size() > searchable_cells || size > 2000 || format.sizes().empty()) return;
  Random random(static_cast<std::uint64_t>(size));
  // Failing inputs of about the best size. Each is one more chance that a deletion works.
  std::vector<gen::Case> pool = {shrinker.best()};
  const auto draw = [&]() -> std::optional<gen::Case> {
    const gen::Case& parent = pool[pool.size() - 1 - random.logarithmic(0, pool.size() - 1)];
    const gen::MutationOptions nearby{.max_cells = shrinker.best().size() + 8};
    switch (random.below(8)) {
      case 0: return fresh_below(format, static_cast<gen::Value>(size), random);
      case 1:
      case 2:
      case 3: return gen::mutate(format, parent, random, nearby);
      case 4:
      case 5: return without_one(format, parent, random);
      default:
        const auto smaller = without_one(format, parent, random);
        return smaller ? std::optional(gen::mutate(format, *smaller, random, nearby))
                       : std::nullopt;
    }
  };
  const int tries = shrinker.options().cheap_tries * (size > 7 ? 6 : 1) / 2;
  for (int tried = 0; tried < tries && shrinker.best_size() == size && !shrinker.is_tired();
       tried += batch_size) {
    std::vector<gen::Case> batch;
    for (std::size_t draws = 0; batch.size() < batch_size && draws < 4 * batch_size; ++draws) {
      auto candidate = draw();
      if (candidate && format.size_of(*candidate) <= size + random.one_in(4))
        batch.push_back(std::move(*candidate));
    }
    for (gen::Case& failing : shrinker.offer_all(std::move(batch)))
      pool.push_back(std::move(failing));
  }
}

}  // namespace lockstep
