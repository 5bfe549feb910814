#include "judge/draws.hpp"

#include <cstring>
#include <map>

#include "gen/recipe/pattern.hpp"

namespace lockstep {
namespace {

using Kind = gen::Pattern::Kind;

constexpr auto site_patterns = std::to_array<gen::Pattern>({{Kind::near_low, 1},
                                                            {Kind::near_low, 3},
                                                            {Kind::near_low, 10},
                                                            {Kind::highest},
                                                            {Kind::near_high, 3},
                                                            {Kind::extremes},
                                                            {Kind::few, 3},
                                                            {Kind::repeated},
                                                            {Kind::logarithmic},
                                                            {Kind::ascending},
                                                            {Kind::descending},
                                                            {Kind::middle}});

std::uint64_t by_pattern(const gen::Pattern& pattern, const Draw& draw,
                         const gen::DrawContext& context, Random& random) {
  return gen::draw(pattern, {0, gen::Interval::of_values().nearest(draw.most)}, context, random);
}

}  // namespace

std::string draws_as_input(Draws draws, std::uint64_t seed) {
  std::ranges::stable_sort(draws, {}, &Draw::site);
  draws.insert(draws.begin(), {.value = seed});
  return {reinterpret_cast<const char*>(draws.data()), draws.size() * sizeof(Draw)};
}

Draws draws_from(std::string_view bytes) {
  Draws draws(bytes.size() / sizeof(Draw));
  if (!draws.empty()) std::memcpy(draws.data(), bytes.data(), draws.size() * sizeof(Draw));
  return draws;
}

Draws mutated(Draws draws, Random& random) {
  if (draws.empty()) return draws;
  const std::uint64_t salt = random.bits();
  if (random.one_in(3)) {
    for (auto edits = random.logarithmic(1, 4); edits > 0; --edits) {
      Draw& draw = draws[random.below(draws.size())];
      draw.value = random.one_in(2)
                       ? random.pick(draws).value + random.below(2)
                       : by_pattern(random.pick(site_patterns), draw, {.own_salt = salt}, random);
    }
    return draws;
  }
  std::map<std::uint64_t, std::vector<Draw*>> by_site;
  for (Draw& draw : draws) by_site[draw.site].push_back(&draw);
  for (const auto& [site, all] : by_site) {
    if (random.one_in(2)) continue;
    const gen::Pattern pattern = random.pick(site_patterns);
    for (gen::Value i = 0; Draw* const draw : all) {
      draw->value = by_pattern(pattern, *draw,
                               {.progress = {i, std::ssize(all)},
                                .draws = i,
                                .own_salt = salt + site,
                                .shared_salt = salt},
                               random);
      ++i;
    }
  }
  return draws;
}

}  // namespace lockstep
