// Counts, brackets, polygons and graph options, at the edges of what they allow.
#include <set>

#include "gen/constructs/geometry.hpp"
#include "gen/format/advice.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::HasSubstr;

bool lies_on(Point a, Point b, Point point) {
  return turn(a, b, point) == 0 && std::min(a, b) <= point && point <= std::max(a, b);
}

/// No vertex lies on an edge that is not its own, and no two edges cross.
bool is_simple_by_pairs(const Points& polygon) {
  const std::size_t n = polygon.size();
  for (std::size_t i = 0; i < n; ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % n];
    for (std::size_t j = 0; j < n; ++j) {
      const Point c = polygon[j];
      const Point d = polygon[(j + 1) % n];
      if (j != i && j != (i + 1) % n && lies_on(a, b, c)) return false;
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return false;
    }
  }
  return true;
}

TEST(Polygon, TheSweepAgreesWithTestingEveryPairOnACrowdedGrid) {
  Random random(1);
  const Box box{{0, 4}, {0, 4}};
  int simple = 0;
  for (int round = 0; round < 20'000; ++round) {
    Points points(random.between(3, 12));
    for (Point& point : points) point = {random.between(0, 4), random.between(0, 4)};
    points = simple_polygon(points, box, static_cast<Outline>(round % 3), random);
    ASSERT_TRUE(is_simple_by_pairs(points) && is_counterclockwise(points)) << round;
    points[random.below(points.size())] = {random.between(0, 4), random.between(0, 4)};
    ASSERT_EQ(is_simple(points), is_simple_by_pairs(points)) << round;
    simple += is_simple(points);
  }
  EXPECT_THAT(simple, testing::AllOf(testing::Gt(2000), testing::Lt(18'000)));
}

TEST(FullSize, EveryRecipeReachesTheBrimOfAShape) {
  for (const char* text : {
           "n:[3, 400]\npolygon(n, [1, 20])",
           "n:[3, 300]\npolygon(n, [0, 1000], convex)",
           "m:[0, 420]\ngraph(41, m, bipartite, simple)",
           "n:[2, 501]\ngraph(n, n + 1, bipartite, strongly_connected, simple)",
           "n:[2, 500]\ngraph(n, n, strongly_connected)",
           "n:[1, 2000]\ns:string(n, \"ab\")\nrequire count(s, \"a\") == count(s, \"b\")",
           "n:[1, 2000]\na:list(n, [0, 1e9])\nrequire count(a, 7) >= n / 2 and count(a, 0) < 3",
           "n:[1, 2000]\nrepeat n\n  t:{L, R, U}\nrequire count(t, \"L\") == 1500",
           "n:[1, 2000]\ns:brackets(n)",
       }) {
    const Format format = parse_format(text);
    Random random(1);
    for (int seed = 0; seed < 12; ++seed) {
      const Case input = generate(format, random_recipe(format, 100, random), seed);
      ASSERT_TRUE(is_legal(format, input));
      ASSERT_EQ(input[0].value, static_cast<Value>(format[0].range.high)) << text;
    }
  }
}

TEST(Count, ALoneCharacterMayBeAnywhere) {
  const Format format = parse_format(R"(s:string(1000, ".S") where count(s, "S") == 1)");
  std::set<std::size_t> fifths;
  for (int seed = 0; seed < 30; ++seed) {
    fifths.insert(write(format, generate(format, {}, seed)).find('S') / 200);
  }
  EXPECT_EQ(fifths.size(), 5);
}

TEST(Eraser, ABracketTakesItsPartner) {
  const Format format = shape("brackets_and_digits");
  const Draft draft = erase(format, read(format, "6\n([]())\n7\n"), {.at = 0, .first = 0});
  EXPECT_EQ(write(format, repair(format, draft).value()), "4\n[]()\n7\n");
}

TEST(Advice, AStarvedConditionNamesWhatWouldBuildIt) {
  for (const auto& [text, construct] : std::vector<std::array<std::string, 2>>{
           {"let s = pool({(123456, 654321)})\nx:[1, 1e9] y:[1, 1e9] where has(s, (x, y))",
            "pick(S)"},
           {"tree(9) as u v where u + v == 7", "`bipartite`"},
           {R"x(s:string(9, "(a") where s == "((((((((b")x", "brackets(n)"},
           {"x:[1, 1e9] y:[1, 1e9] where x * x + y * y == 1000000007", "[n - x, n - x]"},
       }) {
    EXPECT_THAT(error_of([&] { generate(parse_format(text), {}, 1); }), HasSubstr(construct));
  }
}

TEST(Advice, AStarvedValidatorGetsWhatSuitsTheFormat) {
  EXPECT_THAT(constructs_to_try(shape("array")),
              AllOf(HasSubstr("pool()"), HasSubstr("forest(n)")));
  EXPECT_THAT(constructs_to_try(shape("distinct_points")),
              AllOf(HasSubstr("polygon(n"), Not(HasSubstr("pool()"))));
}

TEST(Builder, EstimatesAndSweepsCountAgainstItsPatience) {
  for (const char* text :
       {"n:[1e4, 2e4]\ntree(n) as u v where u + v == 7", "x:[1, 1e9] where x * x % 4 == 2"}) {
    const Format format = parse_format(text);
    Source simplest;
    Builder builder(format, {}, simplest, 1);
    builder.limit_patience(100'000);
    EXPECT_FALSE(builder.run(2000));
    EXPECT_LT(builder.effort(), 2'000'000) << text;
  }
}

}  // namespace
}  // namespace lockstep::gen
