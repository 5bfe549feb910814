// Recipes, the hard cases that random ones reach, and the enumerator.
#include <set>

#include "base/hash.hpp"
#include "gen/format/builder.hpp"
#include "gen/recipe/enumerate.hpp"
#include "gen/recipe/extremes.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::HasSubstr;
using Values = std::vector<Value>;

std::string made_by(const std::string& format_text, const std::string& recipe) {
  const Format format = parse_format(format_text);
  return write(format, generate(format, parse_recipe(format, "r", "version = 1\n" + recipe), 1));
}

/// What the first 1,000 random recipes make of a format at full size.
class Swarm {
 public:
  explicit Swarm(const std::string& text) : format_(parse_format(text)) {
    Random random(1);
    for (int seed = 0; seed < 1000; ++seed) {
      cases_.push_back(generate(format_, random_recipe(format_, 30, random), seed));
    }
  }

  template <class Test>
  bool reaches(std::string_view field, Test test) const {
    return std::ranges::any_of(cases_,
                               [&](const Case& c) { return test(values_of(format_, c, field)); });
  }

  /// Whether some tree passes `test`, which gets each vertex's neighbours.
  template <class Test>
  bool reaches_tree(Test test) const {
    return std::ranges::any_of(cases_, [&](const Case& input) {
      const Values u = values_of(format_, input, "u");
      const Values v = values_of(format_, input, "v");
      std::vector<Values> neighbours(u.size() + 1);
      for (std::size_t i = 0; i < u.size(); ++i) {
        neighbours[u[i]].push_back(v[i]);
        neighbours[v[i]].push_back(u[i]);
      }
      return test(neighbours);
    });
  }

 private:
  Format format_;
  std::vector<Case> cases_;
};

std::size_t kinds_in(const Values& values) { return std::set(values.begin(), values.end()).size(); }

TEST(HardCases, ListsReachTheirBoundsFewValuesAndOrders) {
  const Swarm swarm("a:list(30, [-1e9, 1e9])");
  for (const Value edge : {-1'000'000'000, -999'999'999, 0, 999'999'999, 1'000'000'000}) {
    EXPECT_TRUE(swarm.reaches("a", [&](const Values& a) { return std::ranges::count(a, edge); }));
  }
  EXPECT_TRUE(swarm.reaches("a", [](const Values& a) { return a == Values(30, 1'000'000'000); }));
  EXPECT_TRUE(swarm.reaches("a", [](const Values& a) { return kinds_in(a) == 3 && a[0] > 99; }));
  EXPECT_TRUE(swarm.reaches("a", [](const Values& a) {
    return kinds_in(a) > 3 && std::ranges::min(a) >= -3 && std::ranges::max(a) <= 3;
  }));
  EXPECT_TRUE(swarm.reaches(
      "a", [](const Values& a) { return kinds_in(a) == 30 && std::ranges::is_sorted(a); }));
  EXPECT_TRUE(swarm.reaches("a", [](const Values& a) {
    return kinds_in(a) == 30 && std::ranges::is_sorted(a, std::greater{});
  }));
}

TEST(HardCases, StringsAreSometimesPeriodic) {
  const Swarm swarm(R"(s:string(30, "a-z"))");
  for (const std::size_t period : {1, 2, 3}) {
    EXPECT_TRUE(swarm.reaches("s", [&](const Values& s) {
      return kinds_in(s) == period && std::equal(s.begin() + period, s.end(), s.begin());
    }));
  }
}

TEST(HardCases, TreesArePathsStarsCaterpillarsAndBinaryTrees) {
  const Swarm swarm("tree(31, base=0)");
  const auto of_degree = [](const std::vector<Values>& tree, std::size_t degree) {
    return std::ranges::count(tree, degree, &Values::size);
  };
  const auto is_caterpillar = [](const std::vector<Values>& tree) {
    return std::ranges::all_of(tree, [&](const Values& around) {
      return std::ranges::count_if(around, [&](Value v) { return tree[v].size() > 1; }) <= 2;
    });
  };
  EXPECT_TRUE(swarm.reaches_tree([&](const auto& tree) { return of_degree(tree, 2) == 29; }));
  EXPECT_TRUE(swarm.reaches_tree([&](const auto& tree) { return of_degree(tree, 30) == 1; }));
  for (const bool caterpillar : {true, false}) {
    EXPECT_TRUE(swarm.reaches_tree([&](const auto& tree) {
      return of_degree(tree, 3) == 14 && is_caterpillar(tree) == caterpillar;
    }));
  }
}

TEST(HardCases, TheSizesOfAGraphMakeItSparseOrComplete) {
  const std::string graph = "n:[1, 99] m:[0, 1e4]\ngraph(n, m, connected, simple)";
  EXPECT_THAT(made_by(graph, "sizes = { n = 50, m = 0 }"), testing::StartsWith("50 49\n"));
  EXPECT_THAT(made_by(graph, "sizes = { n = 50 }"), testing::StartsWith("50 1225\n"));
}

TEST(HardCases, ALimitOnAnAreaGivesSquareTallAndWideGrids) {
  for (const std::string sizes :
       {"h:[1, 1e4] w:[1, 1e4 / h]", "h:[1, 1e4] w:[1, 1e4] where h * w <= 1e4"}) {
    const Format format = parse_format(sizes + "\nrepeat h\n  row:string(w, \".#\")");
    std::set<std::string> shapes;
    for (const Recipe& recipe : extreme_recipes(format)) {
      const std::string text = write(format, generate(format, recipe, 1));
      shapes.insert(text.substr(0, text.find('\n')));
    }
    EXPECT_THAT(shapes, testing::IsSupersetOf({"100 100", "10000 1", "1 10000"})) << sizes;
  }
}

TEST(HardCases, ALimitOnASumOfValuesLeavesSomeExtremesVaried) {
  const Format format = parse_format("n:[1, 1e4]\na:list(n, [1, 1e4])\nrequire sum(a) <= 1e4");
  EXPECT_TRUE(std::ranges::any_of(extreme_recipes(format), [&](const Recipe& recipe) {
    return kinds_in(values_of(format, generate(format, recipe, 1), "a")) > 50;
  }));
}

TEST(HardCases, AThresholdSplitsAscendingValues) {
  const Format format = parse_format("n:[1, 99] k:[0, 1000]\na:list(n, [0, 1000])");
  const auto all = extreme_recipes(format);
  const Case input =
      generate(format, *std::ranges::find(all, "ascending values", &Recipe::description), 1);
  EXPECT_EQ(values_of(format, input, "k"), Values{500});
  EXPECT_TRUE(std::ranges::is_sorted(values_of(format, input, "a")));
}

TEST(HardCases, SomeExtremeTotalDoesNotFitADouble) {
  const Format format = parse_format("n:[1, 100]\na:list(n, [1, 1e9])");
  EXPECT_TRUE(std::ranges::any_of(extreme_recipes(format), [&](const Recipe& recipe) {
    const Values a = values_of(format, generate(format, recipe, 1), "a");
    const Wide total = Wide{a[0]} * a[0] * std::ssize(a);
    return kinds_in(a) == 1 && static_cast<Wide>(static_cast<double>(total)) != total;
  }));
}

TEST(HardCases, ALimitOnASumGivesManyTinyTestsOrOneHugeTest) {
  const std::string tests =
      "t:[1, 3]\nrepeat t\n  n:[1, 6] s:string(n, \"a\")\nrequire sum(n) <= 6";
  EXPECT_EQ(made_by(tests, "sizes = { t = 1 }"), "1\n6 aaaaaa\n");
  EXPECT_EQ(made_by(tests, "sizes = { n = 1 }"), "3\n1 a\n1 a\n1 a\n");
  EXPECT_EQ(made_by(tests, ""), "3\n4 aaaa\n1 a\n1 a\n");
}

TEST(Recipe, APatternMakesWhatItsNameSays) {
  for (const auto& [pattern, text] : std::vector<std::array<std::string, 2>>{
           {"lowest", "1 1 1 1 1 1 1 1"},
           {"highest in 0..0.4", "4 4 4 4 4 4 4 4"},
           {"ascending", "1 2 3 4 5 6 7 8"},
           {"descending", "8 7 6 5 4 3 2 1"},
           {"count-up 3", "1 4 7 2 5 8 3 6"},
           {"alternating 1", "1 8 2 7 3 6 4 5"},
           {"bit-reversal", "1 5 3 7 2 6 4 8"},
       }) {
    EXPECT_EQ(made_by("a:list(8, [1, 8])", "patterns.a = '" + pattern + "'"), text + "\n");
  }
  EXPECT_EQ(made_by("p:parents(7)", "patterns.p = 'binary'"), "1 1 2 2 3 3\n");
}

TEST(Recipe, PhasesShareTheLoopAndChooseItsOperations) {
  EXPECT_EQ(made_by("repeat 6\n  case a x:[1, 9]\n  case b\n  case c",
                    "[[phase]]\nmix = { a = 1 }\npatterns = { 'a.x' = 'count-down' }\n"
                    "[[phase]]\nshare = 2\nmix = { b = 1, c = 1 }\ncycle = true\nrun = 2"),
            "a 9\na 8\nb\nb\nc\nc\n");
}

TEST(Recipe, AMistakeInItsFileGetsAPlaceAndASuggestion) {
  for (const auto& [recipe, message] : std::vector<std::array<std::string, 2>>{
           {"szies = {}", "r:2:1: unknown key `szies`; did you mean `sizes`?"},
           {"sizes = { k = 1 }", "r:2:11: unknown key `k`; the keys here are n"},
           {"patterns.a = 'ascendng'", "r:2:14: unknown pattern `ascendng`; did you mean"},
           {"patterns.a = 'few in 1..0'", "runs backwards"},
           {"[[phase]]\nshare = 0", "r:3:9: this must be above 0"},
       }) {
    EXPECT_THAT(error_of([&] { made_by("n:[1, 9] a:list(n, [1, 9])", recipe); }),
                HasSubstr(message));
  }
}

TEST(Recipe, TheReferencePageHasEveryPatternAndItsExampleRuns) {
  const std::string page = read_file(LOCKSTEP_SOURCE_DIR "/docs/recipes.md");
  for (const PatternKind& kind : pattern_kinds) {
    EXPECT_THAT(page, HasSubstr(fmt::format("`{}", kind.name)));
  }
  const std::size_t start = page.find("version = 1");
  const Format format = shape("array");
  const Recipe recipe =
      parse_recipe(format, "r", page.substr(start, page.find("```", start) - start));
  EXPECT_TRUE(is_legal(format, generate(format, scaled(format, recipe, 0.01), 1)));
}

TEST(Recipe, ASeedGivesTheSameCaseWithEveryCompiler) {
  std::string all;
  for (const char* name : {"array", "bubble", "many_trees", "sparse_graph", "dictionary"}) {
    const Format format = shape(name);
    Random random(7);
    for (int seed = 0; seed < 50; ++seed) {
      all += write(format, generate(format, small_recipe(format, 20, random), seed));
    }
  }
  EXPECT_EQ(hex_digest(all), "f6ed8fe661fb3918");
}

TEST(Enumerator, ItGivesEveryTinyInputOnce) {
  for (const auto& [text, count] : std::vector<std::pair<std::string, std::size_t>>{
           {"n:[1, 4]\np:permutation(n)", 1 + 2 + 6 + 24},
           {"n:[0, 3]\na:list(n, [1, 3], sorted)", 1 + 3 + 6 + 10},
           {"n:[0, 3]\na:list(n, [1, 3], distinct)", 1 + 3 + 6 + 6},
           {R"(s:string([1, 3], "ab"))", 2 + 4 + 8},
           {"l:[1, 4] r:(l, 4]", 6},
           {"p:parents(4)", 6},
           {"tree(3)", 3 * 2 * 4},
           {"graph(3, 2, simple, directed)", 6 * 5},
           {"graph(2, 2, directed, acyclic)", 2},
           {"let h = 0\nrepeat 4\n  case in then h += 1\n  case out where h > 0 then h -= 1", 6},
           {"t:[1, 3]\nrepeat t\n  n:[1, 3]\nrequire sum(n) <= 3", 3 + 3 + 1},
           {"let s = pool({1, 2, 3})\nrepeat 3\n  x:pick(s) then s -= x", 6},
           {"let s = pool()\nrepeat 2\n  x:[1, 4] where not has(s, x) then s += x", 4 * 3},
           {"let f = forest(3)\nrepeat 2\n  (u, v):apart(f) then f += (u, v)", 3 * 2 * 4},
           {"let f = forest(3)\n(a, b):apart(f) then f += (a, b); (u, v):joined(f)", 6 * 5},
           {R"(s:string(4, "abc") where count(s, "a") == 1)", 4 * 8},
           {"s:brackets(6)", 5},
           {"polygon(3, [0, 1])", 4 * 3},
           {"graph(3, 3, strongly_connected)", 2 * 6},
           {"graph(3, 2, reachable)", 3 * 2},
           {"p:list(4 as i, [1, 4 - i])", 24},
           {"graph(3, 2, bipartite, simple)", 3 * 2 * 4},
       }) {
    SCOPED_TRACE(text);
    const Format format = parse_format(text);
    Enumerator enumerator(format, 4);
    std::vector<std::string> inputs;
    while (const auto input = enumerator.next()) {
      ASSERT_TRUE(is_legal(format, *input));
      inputs.push_back(write(format, *input));
    }
    EXPECT_EQ(inputs.size(), count);
    EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), count);
    EXPECT_TRUE(enumerator.is_complete());
  }
}

constexpr const char* hopeless_list =
    "n:[1e5, 2e5]\na:list(n, [0, 1e9])\n"
    "require a[0] * a[1] % 1000003 == 77 and a[2] * a[3] % 1000003 == 78";

TEST(Enumerator, AFailedTryCountsForAllItsWork) {
  // A try makes some 1e5 cells or vertices, so a call has the patience for ten.
  for (const auto& [text, one_try] :
       {std::pair{hopeless_list, 100'002}, {"graph(99999, 9, simple)", 100'009}}) {
    const Format format = parse_format(text);
    Enumerator enumerator(format, 3);
    EXPECT_FALSE(enumerator.next());
    EXPECT_FALSE(enumerator.is_complete());
    EXPECT_EQ(enumerator.wasted(), 10 * one_try) << text;
  }
}

TEST(Builder, ItGivesUpALargeHopelessCaseAfterAFewTries) {
  const Format format = parse_format(hopeless_list);
  Source simplest;
  Builder builder(format, {}, simplest, 1);
  EXPECT_FALSE(builder.run(2000));
  EXPECT_LT(builder.wasted(), 1'000'000);
}

TEST(Enumerator, AWideFieldGetsItsEndsAndTheValuesNearZero) {
  const Format format = parse_format("x:[-100, 100]");
  Enumerator enumerator(format, 5);
  Values seen;
  while (const auto input = enumerator.next()) seen.push_back((*input)[0].value);
  EXPECT_THAT(seen, testing::UnorderedElementsAre(-100, -1, 0, 1, 100));
  EXPECT_FALSE(enumerator.is_complete());
}

}  // namespace
}  // namespace lockstep::gen
