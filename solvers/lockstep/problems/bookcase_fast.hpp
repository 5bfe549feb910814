// The `bookcase` problem. Books sit in slots, with room above and below for every move to an end,
// so a book's position is the rank of its slot among the occupied ones.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lockstep/internal/text_io.hpp"
#include "lockstep/problems/common.hpp"
#include "lockstep/rank_set.hpp"

namespace lockstep {
namespace internal {

class SlottedShelf {
 public:
  SlottedShelf(int books, int moves)
      : books_(books),
        room_(moves),
        occupied_(books + 2 * moves, moves, moves + books),
        slot_of_(books + 1),
        home_(one_to(books)) {
    for (int book = 1; book <= books; ++book) slot_of_[book] = room_ + book - 1;
    above_.reserve(moves);
    below_.reserve(moves);
  }

  int position_of(int book) const { return occupied_.rank(slot_of_[book]); }
  int at(int position) { return book_in(occupied_.select(position)); }

  void move_to_end(int book, bool to_top) {
    (to_top ? above_ : below_).push_back(book);
    const int slot = to_top ? room_ - static_cast<int>(above_.size())
                            : room_ + books_ - 1 + static_cast<int>(below_.size());
    occupied_.erase(std::exchange(slot_of_[book], slot));
    occupied_.insert(slot);
  }

  /// Requires -1 <= step <= 1.
  void nudge(int book, int step) {
    const int slot = slot_of_[book];
    int other = slot + step;
    // The neighbour is usually in the very next slot.
    if (other < 0 || !occupied_.contains(other)) {
      const int position = occupied_.rank(slot) + step;
      if (position < 0 || position == books_) return;
      other = occupied_.select(position);
    }
    std::swap(slot_of_[book], slot_of_[book_in(other)]);
    std::swap(book_in(slot), book_in(other));
  }

  void prefetch_slot(int book) const { __builtin_prefetch(&slot_of_[book]); }
  void prefetch_neighbours(int book) { __builtin_prefetch(&book_in(slot_of_[book])); }

  void check_invariants() const { occupied_.check_invariants(); }

 private:
  /// Three vectors and not one, so that slots that are never used take no memory.
  int& book_in(int slot) {
    const int offset = slot - room_;
    return offset < 0        ? above_[-1 - offset]
           : offset < books_ ? home_[offset]
                             : below_[offset - books_];
  }

  int books_;
  int room_;
  RankSet occupied_;
  std::vector<int> slot_of_;
  std::vector<int> above_;
  std::vector<int> home_;
  std::vector<int> below_;
};

struct ShelfOperation {
  enum Kind { nudge = 1, position_of, book_at, to_top, to_bottom };

  int kind;
  int argument;
  int step;
};

inline ShelfOperation read_shelf_operation(Reader& in) {
  const int kind = in.read_natural();
  const int argument = in.read_natural();
  if (kind != ShelfOperation::nudge) return {kind, argument, 0};
  const int ends = in.accept('T')   ? ShelfOperation::to_top
                   : in.accept('B') ? ShelfOperation::to_bottom
                                    : 0;
  return ends != 0 ? ShelfOperation{ends, argument, 0}
                   : ShelfOperation{kind, argument, in.read_int()};
}

}  // namespace internal

/// O(n + m log(n + m)). It reads a little ahead, so that cache misses overlap.
template <Instructions instructions = Instructions::best, Checks checks = Checks::off>
std::string solve_bookcase_fast(std::string_view input) {
  return internal::with_instructions(instructions, [input] {
    using Step = internal::ShelfOperation;
    constexpr int lookahead = 64;
    internal::Reader in(input);
    const int n = in.read_natural();
    const int m = in.read_natural();
    internal::Writer out(7 * m);
    internal::SlottedShelf shelf(n, m);
    std::array<Step, lookahead> steps{};
    std::array<int, lookahead> answers{};
    for (int done = 0; done < m; done += lookahead) {
      const int count = std::min(lookahead, m - done);
      for (int i = 0; i < count; ++i)
        shelf.prefetch_slot((steps[i] = internal::read_shelf_operation(in)).argument);
      for (int i = 0; i < count; ++i)
        shelf.prefetch_neighbours(steps[i].step != 0 ? steps[i].argument : 1);
      int answered = 0;
      for (int i = 0; i < count; ++i) {
        const auto [kind, argument, step] = steps[i];
        if (kind == Step::position_of) {
          answers[answered++] = shelf.position_of(argument) + 1;
        } else if (kind == Step::book_at) {
          answers[answered++] = shelf.at(argument - 1);
        } else if (kind == Step::nudge) {
          shelf.nudge(argument, step);
        } else {
          shelf.move_to_end(argument, kind == Step::to_top);
        }
        if constexpr (checks == Checks::on) shelf.check_invariants();
      }
      for (int i = 0; i < answered; ++i) out.write(answers[i]);
    }
    return std::move(out).finish();
  });
}

}  // namespace lockstep
