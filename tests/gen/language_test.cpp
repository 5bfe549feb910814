// The format language: what it accepts, and what it says about mistakes.
#include "gen/format/builder.hpp"
#include "gen/mutate/mutate.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string mistake_in(const std::string& text, const Narrowings& narrowings = {}) {
  return error_of([&] { parse_format(text, "a.fmt", narrowings); });
}

std::string times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

struct Example {
  std::string format;
  std::string legal;
  std::string illegal;
};

const std::vector<Example> examples = {
    {"a:[1, 3) b:(1, 3] c:(1, 3)", "2 3 2\n", "3 3 2\n"},
    {"x:[-9223372036854775808, 9223372036854775807]", "-9223372036854775808\n",
     "9223372036854775808\n"},
    {R"(x:{-1, 0, T, "#", "a,b"} # a comment)", "#\n", "1\n"},
    {"n:[0, 5]\np:permutation(n)", "3\n2 3 1\n", "3\n0 1 2\n"},
    {"n:[1, 5] p:permutation(n, base=0)", "3 2 0 1\n", "3 1 2 3\n"},
    {"repeat 2\n  n:[0, 2]\n  repeat n\n    x:[1, n]", "0\n2\n1\n2\n", "0\n1\n2\n"},
    {"n:[1, 5]\ncase {0, 3} x:[1, n]\ncase sum\ncase \"?\"", "2\n3 2\n", "2\nsum 2\n"},
    {"case kind:{0, 3} x:[0, 5] where x > kind", "3 4\n", "3 3\n"},
    {"n:[0, 9] a:list(n, [1, 9], sorted, distinct) k:[1, 2]", "2 4 5 1\n", "2 4 4 1\n"},
    {"a:list(3, [1, 9], sorted)", "1 1 2\n", "1 2 1\n"},
    {"n:[0, 3]\na:list(n, {L, R})\nk:[1, 2]", "0\n\n1\n", "1\n\n1\n"},
    {"a:list([0, 3], [1, 9])\nk:[1, 2]", "\n1\n", "1 1 1 1\n1\n"},
    {R"(w:list(3, string([1, 2], "ab"), sorted, distinct))", "a ab b\n", "a b ab\n"},
    {R"(s:string(3, "-a-c") t:string([1, 10], ".#"))", "a-c #.\n", "a-d #.\n"},
    {R"(s:string(2, "+-") where s[0] != s[1])", "+-\n", "--\n"},
    {R"(s:string([0, 3], "ab"))", "\n", "abab\n"},
    {R"("Case" x:real([0, 1], digits=2))", "Case 0.50\n", "Case 1.01\n"},
    {"x:real((-0.5, 0.5), digits=1) y:real([x, 1], digits=3)", "-0.4 -0.400\n", "-0.4 -0.401\n"},
    {"u:[1, 3] v:[1, 3] where u != v and not (u == 1 or v == 1)", "2 3\n", "1 3\n"},
    {"a:[1, 3] b:[1, 3] c:[1, 3] where a < b < c", "1 2 3\n", "1 3 3\n"},
    {"a:[1, 3] b:[1, 3] c:[1, 3] where distinct(a, b, c)", "3 1 2\n", "3 1 3\n"},
    {"let size = 1\nlet last = 0\nrepeat 2\n  i:(last, size] then size += 1, last = i", "1\n2\n",
     "1\n1\n"},
    {"a:list(2, [1, 9])\nrepeat 2 as i\n  x:[i, a[i]]", "3 1\n0\n1\n", "3 1\n0\n2\n"},
    {"repeat [1, 2]\n  x:[0, 9]", "1\n2\n", "1\n2\n3\n"},
    {"repeat [1, 100] until \"0 0\"\n  a:[0, 1] b:[0, 1]", "0 1\n0 0\n", "0 1\n"},
    {"repeat 2\n  n:[1, 9] m:[1, 9]\nrequire sum(n * m) <= 10", "2 3\n4 1\n", "2 3\n5 1\n"},
    {"repeat 2\n  s:string([1, 9], \"a\")\nrequire sum(len(s)) <= 3", "a\naa\n", "aa\naa\n"},
    {"repeat 3\n  x:[1, 2] y:[1, 2]\nrequire distinct(x, y)", "1 1\n1 2\n2 1\n", "1 1\n1 2\n1 1\n"},
    {"a:list(3, [1, 9])\nrequire max(a) - min(a) <= 2", "4 6 5\n", "4 7 5\n"},
    {"repeat 2\n  repeat 2\n    x:[1, 2]\n  require distinct(x)", "1\n2\n2\n1\n", "1\n2\n2\n2\n"},
    {"tree(3, base=0) w:[1, 9]", "2 0 5\n0 1 5\n", "0 1 5\n1 0 5\n"},
    {"graph(2, 3)", "1 1\n1 2\n1 2\n", "1 1\n1 2\n1 3\n"},
    {"graph(2, 2, simple, directed)", "1 2\n2 1\n", "1 2\n1 2\n"},
    {"graph(3, 2, connected, directed)", "1 2\n3 2\n", "1 2\n2 1\n"},
    {"graph(3, 3, directed, acyclic)", "3 2\n2 1\n3 1\n", "1 2\n2 3\n3 1\n"},
    {"graph(3, 2, simple) as a b w:[a, b] where a < b", "1 2 2\n1 3 1\n", "2 1 2\n1 3 1\n"},
    {"tree(3) as a b where a > b", "2 1\n3 1\n", "1 2\n3 1\n"},
    {"p:parents(4)", "1 2 1\n", "1 3 1\n"},
    {"p:parents(4, base=0)", "0 1 0\n", "1 1 1\n"},
    {"x:[-7 / 2, -7 % 4]", "-3\n", "-4\n"},
    {"x:[min(2.5e5, 1e6), max(abs(-250000), 2 + 3 * 4)]", "250000\n", "250001\n"},
    {"x:[0, 1e18 * 1e18 / 1e35]", "10\n", "11\n"},
    {"x:[1, 1e9] where x % 1000 == 0", "5000\n", "5001\n"},
    {"n:[1, 9] k:[1, 9]\na:list(n, [1, k], distinct)", "2 2\n2 1\n", "3 2\n1 2 1\n"},
    {"n:[1, 9]\na:list(n, [1, 9], distinct)\nrequire sum(a) <= 12", "2\n9 3\n", "2\n9 4\n"},
    {"n:[1, 9] a:list(n, [0, 1]) where sum(a) == 1", "2 0 1\n", "2 1 1\n"},
    {"n:[1, 9]\nrepeat n\n  case 1 x:[1, 9]\n  case 2 x:[1, 9]\nrequire distinct(x)",
     "2\n1 1\n2 2\n", "2\n1 1\n2 1\n"},
    {"n:[1, 3]\nrepeat 3\n  case 1 x:[2, n]\n  case 2 x:[1, n] where x > 2\n  case 3",
     "1\n3\n3\n3\n", "1\n3\n3\n1 1\n"},
    {"pool:[1, 3] pick:[1, pool] count:[pick, 3]\nlet has = count, forest = pool\n"
     "polygon:[has, 3] digits:[1, forest]",
     "2 1 3\n3 2\n", "2 1 3\n2 2\n"},
    {"a:list(2, [1, 3])\nlet s = pool(a)\nrepeat 2\n  x:pick(s) then s -= x", "2 2\n2\n2\n",
     "2 3\n2\n2\n"},
    {"a:list(2, real([0, 1], digits=1)) x:pick(a) y:[0, 1] where not has(a, y)", "0.5 1.0 0.5 0\n",
     "0.5 1.0 0.5 1\n"},
    {"w:list(2, string([1, 2], \"a0\"), sorted)\nx:pick(w)", "00 a\n00\n", "00 a\n0\n"},
    {"s:string(2, \"a-z\") c:pick(s)", "ab b\n", "ab c\n"},
    {"let s = pool()\nrepeat 2\n  case out x:pick(s)\n  case in x:{A, B} then s += x",
     "in B\nout B\n", "in B\nout A\n"},
    {"let s = pool(), t = pool()\nrepeat 3\n  case see x:pick(t)\n  case move x:pick(s) then t += "
     "x\n"
     "  case in x:{A, B} then s += x",
     "in B\nmove B\nsee B\n", "in B\nin A\nsee B\n"},
    {"let s = pool({7})\nx:[1, 9] then s -= x; k:[0, len(s)]", "6 1\n", "7 1\n"},
    {"let s = pool({7, 123456})\nx:[9, 1e9] where has(s, x)", "123456\n", "123457\n"},
    {"let s = pool({1, 2, 3})\nx:pick(s) y:pick(s) where x < y", "1 3\n", "3 3\n"},
    {"repeat 2\n  let s = pool({0})\n  x:pick(s) y:[1, 2] then s += y", "0 1\n0 1\n", "0 1\n1 1\n"},
    {"let s = pool({(1, 5e9), (1, 6e9), (1, 7), (1, -5e9)})\n(x, y):pick(s)", "1 6000000000\n",
     "1 7000000000\n"},
    {"let f = forest(3, base=0)\nrepeat 2\n  (u, v):apart(f) then f += (u, v)", "0 1\n2 1\n",
     "0 1\n1 0\n"},
    {"let f = forest(4)\ngraph(4, 2) as a b then f += (a, b)\n(u, v):joined(f)", "1 2\n2 1\n2 1\n",
     "1 2\n2 1\n2 3\n"},
    {"let f = forest(3)\ntree(3) as a b then f += (a, b)\n(u, v):pick(f) where u > v",
     "1 2\n2 3\n3 2\n", "1 2\n2 3\n3 1\n"},
    {"repeat 2\n  case 1 k:[1, 2]\n    repeat k\n      case a\n      case b x:[1, k]\n  case 2",
     "1 2\na\nb 2\n2\n", "1 2\na\n2\n"},
    {"a:list(3, [0, 2]) where count(a, 1) == 2", "1 0 1\n", "1 1 1\n"},
    {"repeat 3\n  s:string([1, 2], \"ab\")\nrequire count(s, \"ab\") <= 1 and count(s, \"a\") != 2",
     "ab\naa\nb\n", "ab\nab\na\n"},
    {"n:[0, 9]\ns:brackets(n)", "4\n(())\n", "4\n())(\n"},
    {"s:brackets([1, 6], \"()[]\")", "([])\n", "([)]\n"},
    {"x:digits([1, 3])", "100\n", "010\n"},
    {"polygon(4, [0, 2])", "0 0\n1 0\n2 0\n1 1\n", "0 0\n2 0\n0 1\n1 1\n"},
    {"polygon(3, [0, 1])", "0 0\n1 0\n0 1\n", "0 0\n0 1\n1 0\n"},
    {"polygon(4, [0, 2], convex)", "0 0\n1 0\n2 2\n0 1\n", "0 0\n1 0\n2 0\n1 1\n"},
    {"graph(3, 3, bipartite)", "1 2\n2 3\n3 2\n", "1 2\n2 3\n3 1\n"},
    {"graph(3, 2, reachable)", "2 3\n1 2\n", "2 3\n2 1\n"},
    {"polygon(3, [0, 9], clockwise)", "0 0\n0 1\n1 0\n", "0 0\n1 0\n0 1\n"},
    {"polygon(4, [0, 9], either_direction, no_collinear)", "0 0\n0 1\n1 1\n1 0\n",
     "0 0\n1 0\n2 0\n0 1\n"},
    {"let s = pool({3, 7})\nx:[0, 9] where min(s) < x < max(s)", "4\n", "7\n"},
    {"p:list(3 as i, [1, 3 - i])", "3 2 1\n", "1 1 2\n"},
    {"graph(3, 3, strongly_connected)", "1 2\n2 3\n3 1\n", "1 2\n2 3\n1 3\n"},
};

TEST(Language, EachConstructAcceptsWhatItDescribesAndNothingElse) {
  for (const auto& [text, legal, illegal] : examples) {
    SCOPED_TRACE(text);
    const Format format = parse_format(text);
    EXPECT_EQ(error_of([&] { read_strictly(format, legal); }), "no error");
    EXPECT_THROW(read(format, illegal), IllegalInput);
  }
}

TEST(Language, EachConstructIsGeneratedMutatedAndRepairedLegally) {
  Random random(1);
  for (const Example& example : examples) {
    SCOPED_TRACE(example.format);
    const Format format = parse_format(example.format);
    for (int seed = 0; seed < 200; ++seed) {
      const Case input = generate(format, small_recipe(format, 9, random), seed);
      ASSERT_TRUE(is_legal(format, input));
      ASSERT_TRUE(repair(format, input) == input) << write(format, input);
      ASSERT_TRUE(is_legal(format, mutate(format, input, random, {.max_cells = 50})));
    }
  }
}

TEST(Language, EveryFormatInTheReferencePageMakesLegalCases) {
  const std::string page = read_file(LOCKSTEP_SOURCE_DIR "/docs/format.md");
  const std::string fence = "```fmt\n";
  Random random(1);
  int found = 0;
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++found) {
    at += fence.size();
    const Format format = parse_format(page.substr(at, page.find("```", at) - at));
    EXPECT_TRUE(is_legal(format, generate(format, small_recipe(format, 9, random), 1)));
  }
  EXPECT_GE(found, 3);
}

TEST(Language, AFormatIsReadAsPeopleSaveIt) {
  const Format format = parse_format("\ufeffn:[1,\u00a03]  \r\n\r\nrepeat n\r\n\tx:[\u22121, n]");
  EXPECT_EQ(write(format, read(format, "1\n-1\n")), "1\n-1\n");
}

TEST(Language, AMistakeShowsItsFileLineCaretCauseAndASuggestion) {
  EXPECT_EQ(mistake_in("count:[1, 9]\nrepeat cuont\n  x:[1, 9]\n"),
            "a.fmt:2:8: unknown name `cuont`; did you mean `count`?\n"
            "    2 | repeat cuont\n"
            "      |        ^");
}

TEST(Language, TheUsualMistakesAreNamedWhereTheyAre) {
  for (const auto& [text, place, cause] : std::vector<std::array<std::string, 3>>{
           {"# nothing", "1:1", "the format is empty"},
           {"n:[1, 10^5]", "1:9", "write 10^5 as 1e5"},
           {"n:[1..5]", "1:5", "an interval is written [1, 9]"},
           {"n:[1, 5", "1:8", "the line ends"},
           {"n:[5, 1]", "1:4", "is empty"},
           {"n:[1, 2.5]", "1:7", "whole number"},
           {"n:[1, 1e19]", "1:7", "64 bits"},
           {"n:[1, 1e30 * 1e30]", "1:7", "overflows"},
           {"n:[1, 1 / 0]", "1:7", "divides by zero"},
           {"n", "1:1", "needs a domain"},
           {"u:[1, 2] u != 1", "1:10", "after `where`"},
           {"n:[1, 2]\nsum(n) <= 5", "2:1", "after `require`"},
           {"n:[1, 2] n:[1, 2]", "1:10", "already defined"},
           {"sum:[1, 2]", "1:1", "is a keyword"},
           {"repaet 3\n  x:[1, 2]", "1:1", "did you mean `repeat`?"},
           {"repeat 3\nx:[1, 2]", "1:1", "has no block"},
           {"repeat 3:\n  x:[1, 2]", "1:9", "no colon"},
           {"n:[1, 2]\n  x:[1, 2]", "2:3", "only `repeat` and `case` open a block"},
           {"repeat 3\n    x:[1, 2]\n  y:[1, 2]", "3:3", "matches no block"},
           {"repeat 3\n  x:[1, 2]\ny:[1, x]", "3:7", "out of scope"},
           {"repeat [1, 3]\n  x:[1, 2]\ny:[1, 2]", "1:1", "to the end of the input"},
           {"p:permutaton(3)", "1:3", "did you mean `permutation`?"},
           {"a:list(3, [1, 2], sortd)", "1:19", "did you mean `sorted`?"},
           {"graph(3, 2, conected)", "1:13", "did you mean `connected`?"},
           {"s:string(3, \"z-a\")", "1:13", "runs backwards"},
           {R"x(s:string(3, "[a-z]"))x", "1:13", R"(write "a-z" with no brackets)"},
           {"s:string(3, \"a-z)", "1:13", "never closed"},
           {"case 1\ncase {2, 1}", "2:6", "an earlier `case` has the tag `1`"},
           {"x:[1, 2] where x = 1", "1:18", "write `==`"},
           {"x:[1, 2] where x > 1 && x < 3", "1:22", "write `and`"},
           {"x:[1, 2] then x += 1", "1:15", "not a counter"},
           {"repeat 2\n  n:[1, 2]\n  require sum(n) < 3", "3:11", "indented too far"},
           {"s:pool()", "1:3", "write `let s = pool(...)`"},
           {"n:[1, 2] x:pick(n)", "1:17", "not a pool or a list"},
           {"let s = pool()\nx:[1, s]", "2:7", "ask for len(s)"},
           {"let s = pool({1})\n(x, y):pick(s)", "2:2", "has 1 part, not 2"},
           {"let s = pool()\n(u, v):apart(s)", "2:14", "expected a forest"},
           {"let s = pool()\nw:string([0, 1], \"a\") then s += w", "2:33", "may be empty"},
           {"s:brackets(2, \"(\")", "1:15", "pairs of different characters"},
           {"let s = pool({a})\nx:[1, 9] where x > min(s)", "2:24", "holds words"},
           {"p:list(3 as i, [1, 9])\nx:[0, i]", "2:7", "unknown name"},
           {"graph(2, 2, acyclic, strongly_connected)", "1:1", "cannot be acyclic"},
       }) {
    EXPECT_THAT(mistake_in(text), AllOf(StartsWith("a.fmt:" + place + ": "), HasSubstr(cause)));
  }
}

TEST(Language, AFormatPastALimitIsRefused) {
  std::string deep;
  std::string wide;
  std::string cases;
  std::string doubling = "a0:[1, 2]\n";
  for (int i = 0; i < 20; ++i) deep += std::string(i, ' ') + "repeat 1\n";
  for (int i = 0; i < 2000; ++i) wide += fmt::format("x{}:[1, 2]\n", i);
  for (int i = 0; i < 100; ++i) cases += fmt::format("case {}\n", i);
  for (int i = 0; i < 100; ++i) doubling += fmt::format("let a{0} = a{1} + a{1}\n", i + 1, i);
  EXPECT_THAT(mistake_in(deep), HasSubstr("nest at most 16"));
  EXPECT_THAT(mistake_in(wide), HasSubstr("at most 1000 fields"));
  EXPECT_THAT(mistake_in(cases), HasSubstr("at most 64 `case` lines"));
  EXPECT_THAT(mistake_in(doubling), HasSubstr("at most 200 terms"));
  EXPECT_THAT(mistake_in("x:[1, " + times(20'000, "(")), HasSubstr("nest at most 32"));
  EXPECT_THAT(mistake_in("x:[1, " + times(20'000, "-")), HasSubstr("nest at most 32"));
  EXPECT_THAT(mistake_in("x:[1, " + times(20'000, "1+")), HasSubstr("at most 200 terms"));
  EXPECT_THAT(mistake_in(times(70'000, "#")), HasSubstr("larger than the limit"));
}

TEST(Language, AFormatThatNothingSatisfiesNamesTheLine) {
  for (const char* text :
       {"n:[1, 9]\nx:[1, n] where x > n", "n:[3, 9]\na:list(n, [1, 2], distinct)",
        "n:[1, 9]\nrepeat 1e12\n  x:[1, 2]", "n:[1, 3]\ngraph(n, 9, simple)"}) {
    EXPECT_THAT(error_of([&] { generate(parse_format(text), {}, 1); }),
                AllOf(StartsWith("input.fmt:2:"), HasSubstr("found no input")))
        << text;
  }
}

TEST(Narrowing, ItConfinesWhatIsGeneratedAndWhatIsRead) {
  const Format format =
      parse_format(read_file(shape_file("bookcase")), "a.fmt",
                   {{"n", "1e2"}, {"m", "..50"}, {"mode", "T,B"}, {"2.x", "7..8"}, {"1.x", "7.."}});
  const Case input = generate(format, {}, 1);
  EXPECT_THAT(write(format, input), StartsWith("100 50\n"));
  EXPECT_THAT(write(format, input), Not(testing::ContainsRegex("\n1 [0-9]+ [^TB]")));
  EXPECT_THAT(values_of(format, input, "x"), testing::Each(testing::Ge(7)));
  EXPECT_THAT(error_of([&] { read(format, "100 1\n2 9\n"); }), HasSubstr("as --set narrows it"));
}

TEST(Narrowing, ItRefusesWhatItCannotDo) {
  const std::string text = "size:[1, 9] mode:{T, B}";
  EXPECT_THAT(mistake_in(text, {{"szie", "1"}}), HasSubstr("did you mean `size`?"));
  EXPECT_THAT(mistake_in(text, {{"size", "10"}}), HasSubstr("can only narrow"));
  EXPECT_THAT(mistake_in(text, {{"size", "big"}}), HasSubstr("expected a number or a range"));
  EXPECT_THAT(mistake_in(text, {{"mode", "X"}}), HasSubstr("one of T, B"));
  EXPECT_THAT(mistake_in(text, {{"mode", "T,X"}}), HasSubstr("one of T, B"));
}

}  // namespace
}  // namespace lockstep::gen
