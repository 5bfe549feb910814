// Erasing keeps the rest of an input meaning what it meant.
#include "gen/format/eraser.hpp"

#include "gen/format/builder.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

/// The input without thing number `index` of those that the first `size` counts.
std::string without(const std::string& shape_name, std::string_view text, std::string_view size,
                    Value index, Erasure::Mode mode = Erasure::Mode::positions) {
  const Format format = shape(shape_name);
  const Case input = read(format, text);
  std::size_t at = 0;
  while (format[input[at].symbol].name != size) ++at;
  return write(format, repair(format, erase(format, input, {at, index, 1, mode})).value());
}

TEST(Eraser, AnOperationTakesItsCountDown) {
  EXPECT_EQ(without("array", "5 3\n3 1\n1 2 4\n4 5\n", "q", 1), "5 2\n3 1\n4 5\n");
}

TEST(Eraser, AnElementMovesLaterPositionsDown) {
  const std::string text = "5 3\n1 3 5\n1 1 2\n3 1\n";
  EXPECT_EQ(without("array", text, "n", 1), "4 3\n1 2 4\n1 1 1\n3 1\n");
  EXPECT_EQ(without("array", text, "n", 1, Erasure::Mode::plain), "4 3\n1 3 4\n1 1 2\n3 1\n");
  EXPECT_EQ(without("growing_sequence", "3 1\n7 8 9\nsum 1 3\n", "n", 0), "2 1\n8 9\nsum 0 2\n");
}

TEST(Eraser, APermutationLosesAPositionOrAValue) {
  const std::string text = "4 1\n3 1 4 2\n3 4\n";
  EXPECT_EQ(without("bubble", text, "n", 0), "3 1\n1 3 2\n3 3\n");
  EXPECT_EQ(without("bubble", text, "n", 0, Erasure::Mode::values), "3 1\n2 3 1\n3 3\n");
}

TEST(Eraser, AnInsertionMovesThePositionsThatItHadMoved) {
  EXPECT_EQ(without("growing_sequence", "3 2\n7 8 9\ninsert 0 5\nerase 2\n", "q", 0),
            "3 1\n7 8 9\nerase 1\n");
  EXPECT_EQ(without("growing_sequence", "3 2\n7 8 9\nerase 0\nsum 0 2\n", "q", 0),
            "3 1\n7 8 9\nsum 1 3\n");
}

TEST(Eraser, AnOperationThatTheCounterNoLongerAllowsIsReplaced) {
  EXPECT_EQ(without("stack", "2\npush 5\npop\n", "q", 0), "1\npush 0\n");
}

TEST(Eraser, AVertexMergesIntoANeighbour) {
  EXPECT_EQ(without("tree_queries", "4\n1 2 5\n2 3 6\n3 4 7\n1\n2 1 4\n", "n", 1),
            "3\n1 2 6\n2 3 7\n1\n2 1 3\n");
  EXPECT_EQ(without("sparse_graph", "3 2\n1 2 5\n2 3 6\n", "n", 0), "2 1\n1 2 6\n");
  EXPECT_EQ(without("parents", "4 1\n0 1 2\n0 3\n", "n", 1), "3 1\n0 1\n0 2\n");
}

TEST(Eraser, AWholeTestGoesAndOthersStayAsTheyAre) {
  const std::string text = "2\n2 1\n2 1\n1 2\n2 1\n1 2\n2 2\n";
  EXPECT_EQ(without("two_sums", text, "t", 0), "1\n2 1\n1 2\n2 2\n");
  EXPECT_EQ(without("two_sums", text, "n", 0), "2\n1 1\n1\n1 1\n2 1\n1 2\n2 2\n");
}

TEST(Eraser, AColumnGoesFromEveryRow) {
  EXPECT_EQ(without("grid", "2 3\n.#.\n##.\n1 1 2 3\n", "w", 1), "2 2\n..\n#.\n1 1 2 2\n");
}

}  // namespace
}  // namespace lockstep::gen
