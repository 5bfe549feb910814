// Undoing part of a walk.
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

struct Pile : Collection {
  std::vector<int> items;
  void undo_latest_change() override { items.pop_back(); }
};

TEST(State, RollingBackUndoesCountersAndCollections) {
  const Format format = parse_format("let size = 0\nx:[1, 9] then size += 1");
  constexpr SymbolId size = 0;
  State state(format);
  const auto push = [&](int item) {
    state.collection<Pile>(size).items.push_back(item);
    state.note_change(size);
    state.set(size, state.value(size) + 1);
  };
  push(7);
  const State::Checkpoint earlier = state.checkpoint();
  push(8);
  const State::Checkpoint later = state.checkpoint();
  push(9);
  state.roll_back(earlier);
  EXPECT_THAT(state.collection<Pile>(size).items, testing::ElementsAre(7));
  EXPECT_TRUE(state.value(size) == 1);
  EXPECT_THROW(state.roll_back(later), std::logic_error);
}

}  // namespace
}  // namespace lockstep::gen
