// What must hold for every format, checked on each well-known problem shape.
#include <numeric>
#include <set>

#include "gen/format/builder.hpp"
#include "gen/format/eraser.hpp"
#include "gen/mutate/mutate.hpp"
#include "gen/recipe/enumerate.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

class Shape : public testing::TestWithParam<std::string> {
 protected:
  Case small_case() {
    return generate(format, small_recipe(format, random.one_in(8) ? 12 : 5, random), next_seed++);
  }

  const Format format = shape(GetParam());
  Random random{1};
  std::uint64_t next_seed = 0;
};

TEST_P(Shape, TenThousandGeneratedAndMutatedCasesAreLegal) {
  int changed = 0;
  Draft donor;
  for (int round = 0; round < 2500; ++round) {
    Case input = small_case();
    ASSERT_TRUE(is_legal(format, input));
    const std::array hints = {Hint{random.pick(input).value, random.between(-3, 40)},
                              Hint{0, static_cast<Value>(random.bits())}};
    for (const MutationOptions& options :
         {MutationOptions{.max_cells = 100}, MutationOptions{.max_cells = 100, .donor = donor},
          MutationOptions{.max_cells = 100, .hints = hints}}) {
      Case mutant = mutate(format, input, random, options);
      ASSERT_TRUE(is_legal(format, mutant));
      ASSERT_LE(mutant.size(), std::max(input.size(), options.max_cells));
      changed += mutant != input;
      input = std::move(mutant);
    }
    donor = input.draft();
  }
  EXPECT_GT(changed, 6000) << "of 7500 mutations";
}

TEST_P(Shape, RepairLeavesALegalCaseAsItIs) {
  for (int round = 0; round < 300; ++round) {
    const Case input = small_case();
    ASSERT_TRUE(repair(format, input) == input) << write(format, input);
  }
}

TEST_P(Shape, ErasingAndRepairingGivesALegalCaseThatIsMostlySmaller) {
  int erasures = 0;
  int smaller = 0;
  for (int round = 0; round < 300; ++round) {
    const Case input = small_case();
    for (std::size_t at = 0; at < input.size(); ++at) {
      const Symbol& size = format[input[at].symbol];
      if (!size.is_size || input[at].value <= size.range.low) continue;
      const Value count = random.logarithmic(1, input[at].value - size.range.low);
      const Erasure erasure{at, random.between(0, input[at].value - count), count,
                            static_cast<Erasure::Mode>(random.below(3))};
      const auto result = repair(format, erase(format, input, erasure));
      ++erasures;
      if (!result) continue;
      ASSERT_TRUE(is_legal(format, *result));
      smaller += format.size_of(*result) < format.size_of(input);
    }
  }
  EXPECT_GT(smaller, erasures / 3);
}

TEST_P(Shape, EverySimplerDraftIsRepairedToALegalCase) {
  for (int round = 0; round < 30; ++round) {
    const Case input = small_case();
    for (std::size_t at = 0; at < input.size(); ++at) {
      auto drafts = format[input[at].symbol].owner->simplify(format, input, at);
      drafts.emplace_back(input.draft())[at].value = 0;
      for (const Draft& draft : drafts) {
        ASSERT_TRUE(is_legal(format, repair(format, draft).value_or(input)));
      }
    }
  }
}

TEST_P(Shape, TheFirstEnumeratedCasesAreLegalAndDifferent) {
  Enumerator enumerator(format, 3);
  std::set<std::string> seen;
  while (seen.size() < 200) {
    const auto input = enumerator.next();
    ASSERT_TRUE(input) << "after " << seen.size();
    ASSERT_TRUE(is_legal(format, *input));
    ASSERT_TRUE(seen.insert(write(format, *input)).second);
  }
}

TEST_P(Shape, RandomRecipesSurviveTheirFile) {
  for (int round = 0; round < 50; ++round) {
    const Recipe recipe = mutate_recipe(format, small_recipe(format, 1000, random), 1000, random);
    ASSERT_TRUE(parse_recipe(format, "r.toml", to_toml(recipe)) == recipe) << to_toml(recipe);
  }
}

TEST_P(Shape, PatternsStayLegalAtMiddleSizes) {
  for (int round = 0; round < 12; ++round) {
    Recipe recipe = small_recipe(format, 1000, random);
    fit_to(format, recipe, 5000, random);
    ASSERT_TRUE(is_legal(format, generate(format, recipe, round))) << to_toml(recipe);
  }
}

TEST_P(Shape, TheDefaultRecipeMakesALegalCaseAtFullSize) {
  const Case input = generate(format, {}, 1);
  EXPECT_TRUE(is_legal(format, input));
  const Symbol& first = *format.sizes().at(0);
  EXPECT_EQ(values_of(format, input, first.name).at(0), static_cast<Value>(first.range.high));
}

INSTANTIATE_TEST_SUITE_P(Every, Shape, testing::ValuesIn(shape_names()),
                         [](const auto& named) { return named.param; });

struct Limit {
  std::string shape;
  std::string field;
  Value total;
};

TEST(FullSize, SumsAndEdgeCountsReachTheirLimits) {
  for (const auto& [name, field, total] : std::vector<Limit>{
           {"adjacency_lists", "k", 200'000},
           {"crowded_board", "k", 90'000},
           {"dag", "m", 200'000},
           {"dense_graph", "m", 124'750},
           {"forest", "m", 99'999},
           {"many_strings", "len(s)", 1'000'000},
           {"many_trees", "n", 200'000},
           {"sparse_graph", "m", 200'000},
           {"two_sums", "q", 200'000},
       }) {
    const Format format = shape(name);
    const auto values = values_of(format, generate(format, {}, 2), field);
    EXPECT_EQ(std::reduce(values.begin(), values.end()), total) << name;
  }
}

TEST(FullSize, NoPatternCutsAConstrainedLoopShort) {
  for (const char* text : {
           "n:[1, 2000]\na:list(n, [1, 2000])\nrequire distinct(a)",
           "n:[1, 2000]\nrepeat n\n  x:[1, n] a:list(2, [1, 9], sorted)\nrequire distinct(x)",
           "n:[1, 2000]\nlet now = 0\nrepeat n\n  time:(now, 1e9] then now = time",
           "n:[1, 200]\nrepeat n\n  v:[1, 1e4] e:[0, 1e4]\n  graph(v, e, connected, simple)\n"
           "require sum(v) <= 1e4 and sum(e) <= 2000",
       }) {
    const Format format = parse_format(text);
    Random random(1);
    for (int seed = 0; seed < 15; ++seed) {
      const Case input = generate(format, random_recipe(format, 100, random), seed);
      ASSERT_TRUE(is_legal(format, input));
      ASSERT_EQ(input[0].value, static_cast<Value>(format[0].range.high)) << text;
    }
  }
}

}  // namespace
}  // namespace lockstep::gen
