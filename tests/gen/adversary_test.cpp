#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>
#include <sstream>
#include <unordered_set>

#include "base/files.hpp"
#include "gen/adversary/collision.hpp"
#include "gen/adversary/construction.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/notable_numbers.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep::gen {
namespace {

/// The numbers of a construction's first variant, after the first `skipped`.
std::vector<Value> constructed(const std::string& text, std::string_view name, int skipped = 1,
                               std::size_t variant = 0) {
  const Format format = parse_format(text);
  std::istringstream input(
      write(format, realise(format, recipes_of(construction_named(name), format).at(variant), 1)));
  const std::vector<Value> numbers(std::istream_iterator<Value>(input), {});
  return {numbers.begin() + skipped, numbers.end()};
}

TEST(Constructions, EachIsLegalInEveryFormatAndSurvivesItsFile) {
  std::set<std::string> used;
  for (const fs::path& path : files_under(LOCKSTEP_SOURCE_DIR "/tests/gen/formats")) {
    const Format format = parse_format(read_file(path), path);
    for (const Recipe& full : constructed_recipes(format)) {
      const Recipe recipe = at_scale(format, full, 30);
      EXPECT_NO_THROW(read_strictly(format, write(format, realise(format, recipe, 1))))
          << path << recipe.construction;
      EXPECT_EQ(parse_recipe(format, "", to_toml(recipe)), recipe);
      used.insert(recipe.construction);
    }
  }
  EXPECT_GE(used.size(), constructions().size() - 2) << "all but those that need the program";
}

TEST(Constructions, AnyParametersInAnyFormatGiveALegalCase) {
  const Format format = parse_format(
      "n:[1, 9] m:[1, 9]\ns:string(n, \"ab\")\nrepeat m\n  u:[1, n] v:[1, n] w:[-9, 1e5]\n");
  for (const Construction& construction : constructions()) {
    for (const Value wild : {Value{-7}, Value{0}, Value{3}}) {
      const Recipe recipe{.construction = std::string(construction.name),
                          .parameters = std::vector(5, wild)};
      EXPECT_NO_THROW(read_strictly(format, write(format, realise(format, recipe, 1))))
          << construction.name;
    }
  }
}

TEST(Constructions, BucketKeysShareABucketAsValuesAndAsPrefixSums) {
  for (const std::size_t as_sums : {0, 1}) {
    std::vector<Value> keys =
        constructed("n:[1, 3000]\na:list(n, [-1e9, 1e9])\n", "bucket-keys", 1, as_sums);
    if (as_sums == 1) std::partial_sum(keys.begin(), keys.end(), keys.begin());
    const std::unordered_set<Value> table =
        std::accumulate(keys.begin(), keys.end(), std::unordered_set<Value>(),
                        [](std::unordered_set<Value>&& set, Value key) {
                          set.insert(key);
                          return std::move(set);
                        });
    EXPECT_GT(table.bucket_size(table.bucket(keys[0])), 1000);
  }
}

TEST(Constructions, AQuicksortWithAMiddlePivotIsQuadratic) {
  std::vector<Value> a = constructed("n:[1, 2000]\na:list(n, [1, 1e9])\n", "quicksort-killer");
  Value steps = 0;
  for (std::vector<std::pair<int, int>> ranges = {{0, 1999}}; !ranges.empty();) {
    const auto [first, last] = ranges.back();
    ranges.pop_back();
    int i = first;
    int j = last;
    for (const Value pivot = a[(first + last) / 2]; i <= j;) {
      while (a[i] < pivot) ++i;
      while (a[j] > pivot) --j;
      if (i <= j) std::swap(a[i++], a[j--]);
    }
    steps += last - first;
    if (first < j) ranges.emplace_back(first, j);
    if (i < last) ranges.emplace_back(i, last);
  }
  EXPECT_GT(steps, 2000 * 2000 / 10);
}

TEST(Constructions, EveryHullPointIsACorner) {
  const auto xy =
      constructed("n:[1, 300]\nrepeat n\n  x:[-1e6, 1e6] y:[-1e6, 1e6]\n", "hull-points");
  std::vector<std::pair<Value, Value>> points;
  for (std::size_t i = 0; i < xy.size(); i += 2) points.emplace_back(xy[i], xy[i + 1]);
  std::ranges::sort(points);
  std::size_t corners = 0;
  for (int half = 0; half < 2; ++half, std::ranges::reverse(points)) {
    std::vector<std::pair<Value, Value>> hull;
    for (const auto& [x, y] : points) {
      for (; hull.size() > 1; hull.pop_back()) {
        const auto [ax, ay] = hull.end()[-2];
        if ((hull.back().first - ax) * (y - ay) > (hull.back().second - ay) * (x - ax)) break;
      }
      hull.emplace_back(x, y);
    }
    corners += hull.size() - 1;
  }
  EXPECT_EQ(corners, 300);
}

TEST(Constructions, TheSourceIsWhereTheFormatNamesIt) {
  const auto numbers = constructed(
      "n:[2, 40] m:[1, 60] s:[1, n]\ngraph(n, m, directed) w:[1, 1000]\n", "path-and-hub", 0, 1);
  ASSERT_EQ(numbers[2], numbers[0]);
  for (std::size_t at = 3; at < numbers.size(); at += 3) EXPECT_GT(numbers[at], numbers[at + 1]);
}

TEST(Constructions, OnlyOneOfAnEdgesNumbersIsItsLength) {
  const auto numbers = constructed("n:[2, 40] m:[1, 60]\ngraph(n, m) toll:[1, 1000] w:[1, 1000]\n",
                                   "path-and-hub", 2, 1);
  std::set<Value> lengths;
  for (std::size_t at = 0; at < numbers.size(); at += 4) {
    EXPECT_EQ(numbers[at + 2], 1);
    lengths.insert(numbers[at + 3]);
  }
  EXPECT_GT(lengths.size(), 10);
}

TEST(Constructions, ALadderHasVeryManyPathsThoughOneToTheLastVertex) {
  const auto numbers = constructed("n:[2, 60] m:[1, 200]\ngraph(n, m, directed)\n", "ladder", 2);
  std::vector<Value> paths(61);
  paths[1] = 1;
  for (std::size_t at = numbers.size(); at > 0; at -= 2)
    paths[numbers[at - 1]] += paths[numbers[at - 2]];
  EXPECT_GT(paths[59], 1'000'000'000);
  EXPECT_EQ(paths[60], 1);
}

TEST(Constructions, ACorridorWindsThroughHalfOfTheGridFromStartToGoal) {
  for (const auto& [height, width] : {std::pair{20, 31}, {31, 20}, {21, 21}}) {
    const Format format = parse_format(
        fmt::format("h:[2, {}] w:[2, {}]\nrepeat h\n  row:string(w, \"#GS.\")\n", height, width) +
        R"(require count(row, "S") == 1 and count(row, "G") == 1)");
    for (const Recipe& recipe : recipes_of(construction_named("winding-corridor"), format)) {
      const std::string text = write(format, realise(format, recipe, 1));
      std::string grid = std::string(width + 1, '#') + text.substr(text.find('\n') + 1);
      grid.append(width + 1, '#');
      std::vector<std::pair<std::size_t, int>> reached = {{grid.find('S'), 0}};
      int to_goal = 0;
      for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto [at, steps] = reached[next];
        for (const std::size_t to : {at - 1, at + 1, at - width - 1, at + width + 1}) {
          if (grid[to] == 'G' && to_goal == 0) to_goal = steps + 1;
          if (grid[to] == '.') reached.emplace_back(to, steps + 1);
          grid[to] = '#';
        }
      }
      EXPECT_GT(to_goal, height * width * 2 / 5) << text;
    }
  }
}

TEST(Constructions, NearParallelPointsDifferInDirectionButNotInAngle) {
  const auto xy =
      constructed("n:[1, 40]\nrepeat n\n  x:[-1e9, 1e9] y:[-1e9, 1e9]\n", "near-parallel-points");
  int confusable = 0;
  for (std::size_t i = 0; i < xy.size(); i += 2) {
    for (std::size_t j = 0; j < i; j += 2)
      confusable += xy[i] * xy[j + 1] != xy[j] * xy[i + 1] &&
                    std::abs(std::atan2(xy[i + 1], xy[i]) - std::atan2(xy[j + 1], xy[j])) < 1e-15;
  }
  EXPECT_GT(confusable, 100);
}

TEST(Constructions, GrazingPointsLieOnAPolygonsSidesAndJustOffThem) {
  const auto xy = constructed(
      "n:[3, 99] q:[1, 99]\npolygon(n, [-1e9, 1e9], convex)\nrepeat q\n"
      "  x:[-1e9, 1e9] y:[-1e9, 1e9]\n",
      "grazing-points", 2);
  ASSERT_EQ(xy.size(), 2 * (6 + 99));
  std::set<Wide> distances;
  for (std::size_t query = 12; query < xy.size(); query += 2) {
    std::vector<Wide> to_sides;
    for (std::size_t at = 0; at < 12; at += 2) {
      const Value dx = xy[(at + 2) % 12] - xy[at];
      const Value dy = xy[(at + 3) % 12] - xy[at + 1];
      to_sides.push_back(
          (Wide{dx} * (xy[query + 1] - xy[at + 1]) - Wide{dy} * (xy[query] - xy[at])) /
          std::gcd(dx, dy));
    }
    distances.insert(
        std::ranges::min(to_sides, {}, [](Wide each) { return each < 0 ? -each : each; }));
  }
  EXPECT_TRUE((distances == std::set<Wide>{-1, 0, 1}));
}

TEST(Constructions, PseudoprimesHaveOnlyLargeFactors) {
  const auto is_hard = [](Value x) {
    return !is_prime(x) && std::gcd(x, Value{614'889'782'588'491'410}) == 1;
  };
  EXPECT_GT(std::ranges::count_if(constructed("n:[1, 40]\na:list(n, [2, 1e18])\n", "pseudoprimes"),
                                  is_hard),
            25);
}

TEST(Collide, TheWordsDifferAndEveryHashAgrees) {
  const std::vector<std::vector<PolynomialHash>> all = {
      {{131, 1'000'000'007}},
      {{131, (Value{1} << 61) - 1, true}},
      {{13331, 0}},
      {{31, 998'244'353}, {37, 998'244'353, true}},
      {{911, 1'000'000'009}, {131, 0}}};
  for (const auto& hashes : all) {
    const WordPair pair = collide(hashes, 2, 100'000).value();
    EXPECT_NE(pair.first, pair.second);
    for (const auto [base, modulus, is_backwards] : hashes) {
      const auto hash = [&](Word word) {
        if (is_backwards) std::ranges::reverse(word);
        UnsignedWide sum = 0;
        for (const Value letter : word)
          sum = (sum * base + 'a' + letter) % (modulus == 0 ? UnsignedWide{1} << 64 : modulus);
        return static_cast<std::uint64_t>(sum);
      };
      EXPECT_EQ(hash(pair.first), hash(pair.second)) << base;
    }
  }
  EXPECT_EQ(collide(all[0], 26, 10).value().first.size(), 8);
}

}  // namespace
}  // namespace lockstep::gen
