// Reversals, rotations and lookups on a permutation, answered a few hundred at a time.
//
// A batch of b edits cuts the sequence at no more than 3b places, and between those it moves whole
// pieces. Carrying each edit's ends back through the edits before it finds the places. Then nothing
// needs moving: each piece is a number, its position, and an edit is a pass of vector arithmetic
// over those numbers, with no branch and no cache miss. The real sequence is put in order once, at
// the end of the batch.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <vector>

#include "lockstep/internal/lanes.hpp"
#include "lockstep/internal/slice_list.hpp"
#include "lockstep/operation.hpp"

namespace lockstep {

class BatchedArray {
 public:
  static constexpr int max_size = 1 << 22;

  /// Holds 1..n. `grain` sets the length of slices and batches; by default it is about the cube
  /// root of n. Requires 1 <= n <= max_size and 0 <= grain <= 128. O(n).
  explicit BatchedArray(int n, int grain = 0)
      : size_(n),
        grain_(grain > 0 ? grain : std::clamp(static_cast<int>(std::cbrt(n)), 16, 128)),
        list_(n, 2 * grain_),
        marks_(n / 64 + 1),
        marks_before_(marks_.size()) {
    assert(1 <= n && n <= max_size && 0 <= grain && grain <= 128);
  }

  /// Performs the operations in order and fills in their results. Their preconditions are those of
  /// Sequence's methods. O(n^(1/3)) each, amortised, if a call has that many; at least O(n^(2/3))
  /// for a call that has an edit.
  void perform(std::vector<Operation>& operations, Instructions instructions = Instructions::best) {
    internal::with_instructions(instructions, [&] {
      Operation* const end = operations.data() + operations.size();
      for (Operation* first = operations.data(); first != end;) first = perform_batch(first, end);
    });
  }

  /// O(n).
  std::vector<int> to_vector() { return list_.to_vector(); }

 private:
  using Lanes = internal::Lanes;
  static constexpr int lane_count = internal::lane_count;
  /// A piece's sum is kept in two ints, so that eight can be added at once.
  static constexpr int low_bits = 20;

  /// Returns where the next batch starts.
  Operation* perform_batch(Operation* first, const Operation* end) {
    Operation* last = first;
    int edits = 0;
    while (last != end && edits < 4 * grain_ && last - first < 16 * grain_)
      edits += last++->is_edit();
    find_pieces(first, last);
    if (edits > 0) move_pieces(first, last);
    return last;
  }

  /// A point is twice an element's position, plus 1 if it has been reversed an odd number of times.
  static void move_points(Lanes& point, const Lanes& is_inside, const Operation& edit) {
    if (edit.kind == Operation::reverse) {
      point = is_inside ? 2 * (edit.first + edit.last) - 1 - point : point;
    } else {
      point += is_inside & (2 * (edit.first - edit.middle) +
                            ((point < 2 * edit.middle) & 2 * (edit.last - edit.first)));
    }
  }

  static void move_points(int* first, const int* last, const Operation edit) {
    for (; first < last; first += lane_count) {
      Lanes& point = *internal::as_lanes(first);
      move_points(point, (point >= 2 * edit.first) & (point < 2 * edit.last), edit);
    }
  }

  /// Finds where the pieces end before the batch, and answers its lookups.
  void find_pieces(Operation* first, Operation* last) {
    const auto count = static_cast<std::size_t>(last - first);
    points_.resize(3 * count + lane_count);
    lookups_.resize(count + lane_count);
    int* cut = points_.data();
    int* lookup = lookups_.data();
    for (const Operation* each = last; each-- != first;) {
      if (each->kind == Operation::value_at) *lookup++ = 2 * each->first;
      if (!each->is_edit()) continue;
      const Operation inverse{each->kind, each->first, each->first + each->last - each->middle,
                              each->last};
      move_points(points_.data(), cut, inverse);
      move_points(lookups_.data(), lookup, inverse);
      *cut++ = 2 * each->first;
      *cut++ = 2 * each->last;
      if (each->kind == Operation::rotate) *cut++ = 2 * each->middle;
    }
    // A cut was made before its element, which is after it if that is reversed.
    for (const int* point = points_.data(); point != cut; ++point) mark((*point + 1) / 2);
    take_marks();

    for (Operation* each = first; each != last; ++each) {
      if (each->kind == Operation::value_at) each->answer = list_.at(*--lookup / 2);
    }
    int* end = lookups_.data();
    for (const Operation* each = first; each != last; ++each) {
      if (each->kind == Operation::position_of) *end++ = 2 * list_.position_of(each->first);
    }
    for (Operation* each = first; lookup != end; ++each) {
      if (each->kind == Operation::position_of) each->answer = *lookup++ / 2;
      // From a whole vector's start, since a load that straddles recent stores stalls.
      if (each->is_edit())
        move_points(lookup - (lookup - lookups_.data()) % lane_count, end, *each);
    }
  }

  void move_pieces(Operation* first, Operation* last) {
    constexpr int nowhere = -1;
    blocks_.assign((ends_.size() + lane_count - 1) / lane_count, {});
    blocks_.back().points.fill(nowhere);
    list_.cut(ends_, [this](int piece, const MinMaxSum& summary) {
      Block& block = blocks_[piece / lane_count];
      const int lane = piece % lane_count;
      block.points[lane] = 2 * start_of(piece);
      block.opposite_mins[lane] = size_ + 1 - summary.min;
      block.maxes[lane] = summary.max;
      block.low_sums[lane] = static_cast<int>(summary.sum & ((1 << low_bits) - 1));
      block.high_sums[lane] = static_cast<int>(summary.sum >> low_bits);
    });
    for (Operation* each = first; each != last; ++each) {
      if (each->kind == Operation::reverse) each->summary = edit_pieces<Operation::reverse>(*each);
      if (each->kind == Operation::rotate) each->summary = edit_pieces<Operation::rotate>(*each);
    }
    order_pieces();
    list_.rearrange(order_);
  }

  /// A piece lies wholly inside the range or wholly outside, so its first element speaks for it.
  template <Operation::Kind kind>
  MinMaxSum edit_pieces(const Operation& operation) {
    const Operation edit{kind, operation.first, operation.middle, operation.last};
    Lanes least{};
    Lanes most{};
    Lanes low{};
    Lanes high{};
    for (Block& block : blocks_) {
      Lanes& point = *internal::as_lanes(block.points.data());
      const Lanes is_inside = (point >= 2 * edit.first) & (point < 2 * edit.last);
      const Lanes opposite = *internal::as_lanes(block.opposite_mins.data()) & is_inside;
      const Lanes max = *internal::as_lanes(block.maxes.data()) & is_inside;
      least = opposite > least ? opposite : least;
      most = max > most ? max : most;
      low += *internal::as_lanes(block.low_sums.data()) & is_inside;
      high += *internal::as_lanes(block.high_sums.data()) & is_inside;
      move_points(point, is_inside, edit);
    }
    if (edit.first == edit.last) return {};
    return {size_ + 1 - internal::max_of(least), internal::max_of(most),
            (std::int64_t{internal::sum_of(high)} << low_bits) + internal::sum_of(low)};
  }

  /// Sorts the pieces by where they ended up, which is the rank of that place's mark.
  void order_pieces() {
    const int count = static_cast<int>(ends_.size());
    const auto point_of = [this](int piece) {
      return blocks_[piece / lane_count].points[piece % lane_count];
    };
    for (int piece = 0; piece < count; ++piece) mark(point_of(piece) / 2);
    int before = 0;
    for (std::size_t word = 0; word < marks_.size(); ++word) {
      marks_before_[word] = before;
      before += __builtin_popcountll(marks_[word]);
    }
    order_.resize(count);
    for (int piece = 0; piece < count; ++piece) {
      const int position = point_of(piece) / 2;
      const std::uint64_t earlier =
          marks_[position / 64] & ((std::uint64_t{1} << position % 64) - 1);
      order_[marks_before_[position / 64] + __builtin_popcountll(earlier)] =
          2 * piece + point_of(piece) % 2;
    }
    std::fill(marks_.begin(), marks_.end(), 0);
  }

  int start_of(int piece) const { return piece == 0 ? 0 : ends_[piece - 1]; }

  /// Marking positions in a bit set sorts them, and drops repeats, in O(n / 64).
  void mark(int position) { marks_[position / 64] |= std::uint64_t{1} << position % 64; }

  void take_marks() {
    mark(size_);
    marks_[0] &= ~std::uint64_t{1};
    ends_.clear();
    for (std::size_t word = 0; word < marks_.size(); ++word) {
      for (std::uint64_t& bits = marks_[word]; bits != 0; bits &= bits - 1) {
        ends_.push_back(static_cast<int>(64 * word) + __builtin_ctzll(bits));
      }
    }
  }

  /// Eight pieces. As in SliceList, a minimum is kept as n + 1 - minimum.
  struct alignas(32) Block {
    std::array<int, lane_count> points, opposite_mins, maxes, low_sums, high_sums;
  };

  int size_;
  int grain_;
  internal::SliceList list_;

  // Room for one batch.
  std::vector<std::uint64_t> marks_;
  std::vector<int> marks_before_;
  std::vector<int> points_;
  std::vector<int> lookups_;
  std::vector<int> ends_;
  std::vector<int> order_;
  std::vector<Block> blocks_;
};

}  // namespace lockstep
