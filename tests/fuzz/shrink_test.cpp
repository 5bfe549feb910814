#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <sstream>

#include "base/hash.hpp"
#include "builtin/problem_files.hpp"
#include "fuzz/shrink/passes.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep {
namespace {

using Numbers = std::vector<std::int64_t>;

struct Shrunk {
  std::string text;
  bool is_minimal;
};

/// Shrinks while the input's numbers have the property. Every candidate must be legal.
Shrunk shrunk(const std::string& format_text, const std::string& input,
              const std::function<bool(const Numbers&)>& fails) {
  const gen::Format format = gen::parse_format(format_text);
  const auto is_failure = [&](TestCase& test) {
    gen::read_strictly(format, test.text);
    std::istringstream text(test.text);
    return fails(Numbers(std::istream_iterator<std::int64_t>(text), {}));
  };
  Shrinker shrinker(format, gen::read(format, input), {is_failure});
  const bool is_minimal = shrink(shrinker);
  return {gen::write(format, shrinker.best()), is_minimal};
}

const std::string list_format = "n:[1, 1e5]\na:list(n, [-1e9, 1e9])\n";

TEST(Shrink, ValuesThatMustBeEqualMoveTogether) {
  const auto has_large_twins = [](const Numbers& v) {
    return v.size() > 2 && v[1] == v.back() && v[1] > 1000;
  };
  EXPECT_EQ(shrunk(list_format, "4\n77777 5 -3 77777\n", has_large_twins).text, "2\n1001 1001\n");
}

TEST(Shrink, PositionsAreRenumberedAsTheirSizeFalls) {
  const auto is_inside = [](const Numbers& v) {
    return v[2] - v[1] == 2 && v[3] == v[1] + 1 && v[2] == v[0];
  };
  const Shrunk result = shrunk("n:[1, 1e5]\nrepeat 1\n  l:[1, n] r:[l, n] i:[1, n]\n",
                               "9000\n8998 9000 8999\n", is_inside);
  EXPECT_EQ(result.text, "3\n1 3 2\n");
  EXPECT_TRUE(result.is_minimal);
}

TEST(Shrink, SizesShrinkApartToAnExactThreshold) {
  const auto overflows = [](const Numbers& v) { return v[0] * (v[0] + 1) / 2 > 2147483647; };
  const Shrunk result =
      shrunk("n:[1, 3e5] q:[1, 3e5]\nrepeat q\n  i:[1, n]\n", "299999 3\n5\n70000\n9\n", overflows);
  EXPECT_EQ(result.text, "65536 1\n1\n");
  EXPECT_FALSE(result.is_minimal);
}

TEST(Shrink, ATotalIsGatheredIntoTheFewestValues) {
  const auto count_left = [](const std::string& format, int each, std::int64_t total) {
    const auto adds_up = [&](const Numbers& v) {
      return std::accumulate(v.begin() + 1, v.end(), std::int64_t{0}) == total;
    };
    const Numbers values(total / each, each);
    const char* const between = format.starts_with("repeat") ? "\n" : " ";
    const auto input = fmt::format("{}\n{}\n", values.size(), fmt::join(values, between));
    return std::stoi(shrunk("n:[1, 1000]\n" + format, input, adds_up).text);
  };
  EXPECT_EQ(count_left("a:list(n, [0, 100])\n", 10, 1230), 13);
  EXPECT_EQ(count_left("a:list(n, [-1000, -1])\n", -37, -37 * 100), 4);
  EXPECT_EQ(count_left("repeat n\n  x:[1, 1e9]\n", 1 << 24, 1LL << 32), 5);
}

TEST(Shrink, TheSearchFindsWhatNoDeletionLeadsTo) {
  const auto multiplies_up = [](const Numbers& v) {
    return std::accumulate(v.begin() + 1, v.end(), 1.0, std::multiplies()) == 8;
  };
  EXPECT_EQ(shrunk("n:[1, 100]\na:list(n, [1, 9])\n", "2\n2 4\n", multiplies_up).text, "1\n8\n");
}

TEST(Shrink, AFewElementsAreFoundAmongVeryMany) {
  Numbers many(100'000, 1);
  many[123] = 7, many[50'000] = 8, many[99'000] = 9;
  const auto has_all = [](const Numbers& v) {
    return std::ranges::all_of(Numbers{7, 8, 9},
                               [&](auto x) { return std::count(v.begin() + 1, v.end(), x) > 0; });
  };
  EXPECT_EQ(shrunk(list_format, fmt::format("100000\n{}\n", fmt::join(many, " ")), has_all).text,
            "3\n7 8 9\n");
}

RC_GTEST_PROP(Shrink, WhateverFailsTheResultIsLegalNoLargerAndStillFails, (std::uint64_t seed)) {
  Random random(seed);
  const gen::Format format = gen::parse_format(
      builtin::problem_files(random.pick(builtin::problem_names())).at("input.fmt"));
  const gen::Case first = gen::generate(format, gen::recipe_up_to(format, 30, random), seed);
  const auto fails_on = [wanted = hash_of(gen::write(format, first)) % 7](const std::string& text) {
    return hash_of(text) % 7 == wanted;
  };
  const auto fails = [&](TestCase& test) {
    gen::read_strictly(format, test.text);
    return fails_on(test.text);
  };
  Shrinker shrinker(format, first, {.fails = fails, .cheap_tries = 50});
  shrink(shrinker);
  RC_ASSERT(make_case(format, shrinker.best()).extent.total <=
            make_case(format, first).extent.total);
  RC_ASSERT(fails_on(gen::write(format, shrinker.best())));
}

}  // namespace
}  // namespace lockstep
