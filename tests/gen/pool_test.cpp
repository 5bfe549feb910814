// Pools and forests: their structures against plain models, and what recipes and erasing make of
// them.
#include <set>

#include "gen/constructs/edges.hpp"
#include "gen/constructs/euler_tours.hpp"
#include "gen/recipe/extremes.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::ElementsAre;

/// `ages` holds the same members as `pool`, oldest first.
void expect_same(Pool& pool, const std::vector<Value>& ages, Value probe) {
  std::vector<Value> sorted = ages;
  std::ranges::sort(sorted);
  ASSERT_EQ(pool.size(), std::ssize(ages));
  ASSERT_EQ(pool.has({probe}), std::ranges::binary_search(sorted, probe));
  Value gap = 0;
  while (std::ranges::binary_search(sorted, probe + gap)) gap = gap > 0 ? -gap : 1 - gap;
  ASSERT_EQ(pool.nearest_absent({probe}, 0, Interval::of_values()), probe + gap);
  if (ages.empty()) return;
  const Value rank = probe % std::ssize(ages);
  ASSERT_EQ(key_of(pool.by_value(rank)[0]), sorted[rank]);
  ASSERT_EQ(key_of(pool.by_age(rank)[0]), ages[rank]);
  const Value nearest = std::ranges::min(sorted, {}, [&](Value x) { return std::abs(x - probe); });
  ASSERT_EQ(key_of(pool.by_value(pool.rank_near({probe}))[0]), nearest);
}

TEST(Pool, ItAgreesWithAVectorAsItFillsDrainsAndUndoes) {
  Random random(1);
  Pool pool;
  std::vector<Value> ages;
  for (int step = 0; step < 6000; ++step) {
    const std::vector<Value> before = ages;
    const bool adds = ages.empty() || random.one_in(6) == (step >= 2500);
    const Value x = adds ? random.between(0, 600) : random.pick(ages);
    ASSERT_TRUE(adds ? pool.add({x}) : pool.remove({x}));
    adds ? ages.push_back(x) : void(ages.erase(std::ranges::find(ages, x)));
    if (random.one_in(5)) {
      pool.undo_latest_change();
      ages = before;
    }
    if (step % 8 == 0) {
      ASSERT_NO_FATAL_FAILURE(expect_same(pool, ages, random.between(0, 1000)));
    }
  }
  EXPECT_FALSE(pool.remove({-1}));
}

TEST(EulerTours, TheyAgreeWithComponentsThatAreFoundAfresh) {
  constexpr Value n = 12;
  Random random(1);
  EulerTours tours(n);
  std::vector<std::pair<std::size_t, Edge>> edges;
  for (Value v = 3; v < n; ++v) {
    edges.emplace_back(n - v, Edge{random.between(0, v - 1), v});
    tours.link(edges.back().second.from, v, n - v);
  }
  for (std::size_t step = n; step < 3000; ++step) {
    DisjointSets trees(n);
    for (const auto& [id, edge] : edges) trees.join(edge.from, edge.to);
    const Edge pair{random.between(0, n - 1), random.between(0, n - 1)};
    std::multiset<Value> expected;
    std::multiset<Value> toured;
    for (Value v = 0; v < n; ++v) {
      if (trees.find(v) == trees.find(pair.from)) expected.insert(v);
      if (v < tours.size_of_tree(pair.from)) toured.insert(tours.after(pair.from, v));
    }
    ASSERT_EQ(toured, expected);
    ASSERT_EQ(tours.are_joined(pair.from, pair.to), expected.contains(pair.to));
    if (!expected.contains(pair.to)) {
      tours.link(pair.from, pair.to, step);
      edges.emplace_back(step, pair);
    } else if (!edges.empty()) {
      const auto gone = edges.begin() + random.below(edges.size());
      tours.cut(gone->first);
      edges.erase(gone);
    }
  }
}

TEST(EulerTours, ALongPathThatGrowsInOrderStaysWhole) {
  constexpr Value n = 2000;
  EulerTours tours(n);
  for (Value v = 1; v < n; ++v) {
    ASSERT_EQ(tours.size_of_tree(v), 1);
    tours.link(v, v - 1, v);
  }
  tours.cut(n / 2);
  std::set<Value> lower;
  for (Value v = 0; v < n; ++v) {
    ASSERT_EQ(tours.are_joined(0, v), v < n / 2);
    lower.insert(tours.after(0, v));
  }
  EXPECT_EQ(lower.size(), n / 2);
  EXPECT_EQ(*lower.rbegin(), n / 2 - 1);
}

std::vector<Value> taken_by(const std::string& pattern, const std::string& then) {
  const Format format = parse_format("let s = pool({5, 9, 2, 7})\nrepeat 4\n  x:pick(s)" + then);
  return values_of(format, generate(format, {.patterns = {{"x", Pattern::parse(pattern)}}}, 1),
                   "x");
}

TEST(Pick, ItsPatternMakesAQueueAStackAHeapOrOneSpot) {
  const std::string remove = " then s -= x";
  EXPECT_THAT(taken_by("oldest", remove), ElementsAre(5, 9, 2, 7));
  EXPECT_THAT(taken_by("newest", remove), ElementsAre(7, 2, 9, 5));
  EXPECT_THAT(taken_by("lowest", remove), ElementsAre(2, 5, 7, 9));
  const auto same = taken_by("again", "");
  EXPECT_THAT(same, testing::Each(same[0]));
}

TEST(Pick, AbsentValuesFillTheirIntervalWithNoWaste) {
  const Format format =
      parse_format("let s = pool()\nrepeat 5000\n  x:[1, 5000] where not has(s, x) then s += x");
  Source simplest;
  Builder builder(format, {}, simplest, 1);
  ASSERT_TRUE(builder.run(1));
  EXPECT_EQ(builder.wasted(), 0);
  EXPECT_TRUE(is_legal(format, generate(format, {}, 1)));
}

TEST(Pick, AnExtremeRecipeFillsThePoolAndTakesTheOldest) {
  const Format format = shape("live_keys");
  const auto recipes = extreme_recipes(format);
  Recipe recipe = *std::ranges::find(recipes, "full pools, picking oldest", &Recipe::description);
  recipe.sizes["q"] = 400;
  const std::string text = write(format, generate(format, recipe, 1));
  const std::size_t first_del = text.find("del ");
  EXPECT_GE(std::ranges::count(text.substr(0, first_del), '\n'), 200);
  EXPECT_EQ(text.substr(first_del + 4, 6), text.substr(text.find("add ") + 4, 6));
}

TEST(Forest, ItsShapeMakesAPathOrAStarOfItsLinks) {
  const Format format =
      parse_format("let f = forest(5)\nrepeat 4\n  (u, v):apart(f) then f += (u, v)");
  const auto links = [&](const char* shape) {
    const Patterns patterns = {{"f.shape", Pattern::parse(shape)}, {"v", Pattern::parse("lowest")}};
    return write(format, generate(format, {.patterns = patterns}, 1));
  };
  EXPECT_EQ(links("path"), "1 2\n2 3\n3 4\n4 5\n");
  EXPECT_EQ(links("star"), "1 2\n1 3\n1 4\n1 5\n");
}

/// The input without one operation, and without those that this leaves stale.
std::string less_operation(const std::string& shape_name, std::string_view text, Value index) {
  const Format format = shape(shape_name);
  const Case input = read(format, text);
  std::size_t at = 0;
  while (format[input[at].symbol].name != "q") ++at;
  const Draft draft = without_stale(format, erase(format, input, {.at = at, .first = index}));
  return write(format, repair(format, draft).value());
}

TEST(Eraser, LaterOperationsKeepTheirKeysOrGoWithThem) {
  EXPECT_EQ(less_operation("live_keys", "5\nadd 3\nadd 7\nadd 5\ndel 3\ndel 7\n", 0),
            "3\nadd 7\nadd 5\ndel 7\n");
  EXPECT_EQ(
      less_operation("links_and_cuts", "3 4\n1 2\n2 3\ncut 2 1\nlink 1 3\ncut 3 1\npath 3 2\n", 0),
      "3 1\n1 2\n2 3\npath 3 2\n");
  EXPECT_EQ(less_operation("version_tree", "1 4\n8\n0 -1 8\n0 -1 8\n0 1 8\n1 2\n", 0),
            "1 3\n8\n0 -1 8\n0 0 8\n1 1\n");
}

}  // namespace
}  // namespace lockstep::gen
