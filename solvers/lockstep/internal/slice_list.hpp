// The permutation between the batches of a BatchedArray: a buffer of values that stays still, and
// a list of slices of it that says in which order to read them. A batch costs one pass over the
// list. When batches have cut it into too many slices, the buffer is rewritten in order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "lockstep/internal/lanes.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep::internal {

class SliceList {
 public:
  /// The values 1..n in order, at most `slice_length` to a slice.
  SliceList(int n, int slice_length)
      : size_(n), slice_length_(slice_length), values_(n + lane_count), spare_(n + lane_count) {
    for (int slot = 0; slot < n; ++slot) values_[slot] = slot + 1;
    slice_evenly();
  }

  /// O(log slices).
  int at(int position) const {
    std::size_t place = 0;
    for (std::size_t count = slices_.size(); count > 1; count -= count / 2) {
      place += starts_[place + count / 2] <= position ? count / 2 : 0;
    }
    const Slice& slice = slices_[place];
    return values_[slice.first_slot + slice.mirrored(position - starts_[place])];
  }

  /// O(slice_length) at worst, and O(n) for the first call after the buffer was rewritten.
  int position_of(int value) {
    if (!is_indexed_) {
      for (int slot = 0, size = size_; slot < size; ++slot) spare_[values_[slot]] = slot;
      is_indexed_ = true;
    }
    const int slot = spare_[value];
    int id = slot / slice_length_;
    while (slot >= links_[id].end_slot) id = links_[id].next;
    const Slice& slice = slices_[places_[id]];
    return starts_[places_[id]] + slice.mirrored(slot - slice.first_slot);
  }

  /// Cuts the sequence into pieces that end at `ends`, which ascend to n, and tells `report` each
  /// piece's number and summary. `rearrange` must follow.
  template <class Report>
  void cut(const std::vector<int>& ends, Report report) {
    pieces_.resize(slices_.size() + ends.size());
    piece_starts_.assign(1, 0);
    slices_.push_back({0, 1, 0, 0, 0, 0, 0});  // It ends past n, which stops the last piece.
    Slice* next = slices_.data();
    Slice* out = pieces_.data();
    int position = 0;
    for (const int end : ends) {
      MinMaxSum summary;
      const auto take = [&](const Slice& slice) {
        summary = summary + MinMaxSum{slice.min, slice.max, slice.sum};
        position += slice.length;
        *out++ = slice;
      };
      for (; position + next->length <= end; ++next) take(*next);
      if (position < end) take(cut_front(*next, end - position));
      report(static_cast<int>(piece_starts_.size()) - 1, summary);
      piece_starts_.push_back(static_cast<int>(out - pieces_.data()));
    }
  }

  /// Puts the pieces in a new order. An entry is twice a piece's number, plus 1 to reverse it.
  void rearrange(const std::vector<int>& order) {
    slices_.resize(piece_starts_.back());
    starts_.resize(slices_.size());
    places_.resize(slices_.size());
    int place = 0;
    int position = 0;
    for (const int entry : order) {
      const int reversed = entry & 1;
      const int first = piece_starts_[entry / 2];
      const int last = piece_starts_[entry / 2 + 1];
      const Slice* from = &pieces_[reversed != 0 ? last - 1 : first];
      for (int index = 0; index < last - first; ++index, ++place) {
        const Slice& slice = from[index * (1 - 2 * reversed)];
        slices_[place] = slice;
        slices_[place].backward = static_cast<std::int16_t>(slice.backward ^ reversed);
        starts_[place] = position;
        places_[slice.id] = place;
        position += slice.length;
      }
    }
    if (static_cast<std::int64_t>(place) * slice_length_ > std::int64_t{max_fragmentation} * size_)
      rewrite();
  }

  /// O(n).
  std::vector<int> to_vector() {
    rewrite();
    return {values_.begin(), values_.begin() + size_};
  }

 private:
  /// More makes every batch slower, and fewer makes rewrites more frequent.
  static constexpr int max_fragmentation = 5;

  struct Slice {
    int first_slot;
    std::int16_t length;
    std::int16_t backward;
    int id;
    int min;
    int max;
    int sum;

    int mirrored(int offset) const { return backward != 0 ? length - 1 - offset : offset; }
  };

  /// Chains the slices that one slice was cut into, in the order of their slots.
  struct Link {
    int end_slot;
    int next;
  };

  Slice make_slice(int first_slot, int length, std::int16_t backward, int id) const {
    constexpr Lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    // As n + 1 - value, a minimum is a maximum, and a lane that is masked to 0 changes nothing.
    Lanes least{};
    Lanes most{};
    Lanes sum{};
    for (int done = 0; done < length; done += lane_count) {
      const Lanes is_inside = lane_numbers < length - done;
      const Lanes value = *as_lanes(&values_[first_slot + done]) & is_inside;
      const Lanes opposite = (size_ + 1 - value) & is_inside;
      least = opposite > least ? opposite : least;
      most = value > most ? value : most;
      sum += value;
    }
    return {first_slot, static_cast<std::int16_t>(length), backward,
            id,         size_ + 1 - max_of(least),         max_of(most),
            sum_of(sum)};
  }

  /// Takes the first `count` values off a slice, and returns them as a slice of their own.
  Slice cut_front(Slice& slice, int count) {
    const int low_length = slice.backward != 0 ? slice.length - count : count;
    const int high_id = static_cast<int>(links_.size());
    const Slice low = make_slice(slice.first_slot, low_length, slice.backward, slice.id);
    const Slice high = make_slice(slice.first_slot + low_length, slice.length - low_length,
                                  slice.backward, high_id);
    links_.push_back(links_[low.id]);
    links_[low.id] = {high.first_slot, high_id};
    slice = low.backward != 0 ? low : high;
    return low.backward != 0 ? high : low;
  }

  void rewrite() {
    int* out = spare_.data();
    for (const Slice& slice : slices_) {
      const int* const first = &values_[slice.first_slot];
      int done = 0;
      // Whole vectors, since the next slice overwrites any excess and the buffers have room for it.
      for (; slice.backward == 0 && done < slice.length; done += lane_count)
        *as_lanes(out + done) = *as_lanes(first + done);
      for (; done + lane_count <= slice.length; done += lane_count) {
        const Lanes x = *as_lanes(first + slice.length - done - lane_count);
        *as_lanes(out + done) = Lanes{x[7], x[6], x[5], x[4], x[3], x[2], x[1], x[0]};
      }
      for (; done < slice.length; ++done) out[done] = first[slice.length - 1 - done];
      out += slice.length;
    }
    values_.swap(spare_);
    slice_evenly();
  }

  void slice_evenly() {
    const int count = (size_ + slice_length_ - 1) / slice_length_;
    slices_.resize(count);
    starts_.resize(count);
    places_.resize(count);
    links_.resize(count);
    is_indexed_ = false;
    for (int id = 0; id < count; ++id) {
      const int first = starts_[id] = id * slice_length_;
      slices_[id] = make_slice(first, std::min(slice_length_, size_ - first), 0, id);
      places_[id] = id;
      links_[id] = {first + slices_[id].length, 0};
    }
  }

  int size_;
  int slice_length_;
  std::vector<int> values_;
  /// The next buffer. Until then, once `is_indexed_`, it holds each value's slot.
  std::vector<int> spare_;
  bool is_indexed_ = false;

  std::vector<Slice> slices_;  ///< In reading order.
  std::vector<int> starts_;    ///< The position of each of those.
  std::vector<int> places_;    ///< By id, the index in `slices_`.
  std::vector<Link> links_;    ///< By id.

  std::vector<Slice> pieces_;      ///< The slices after `cut`.
  std::vector<int> piece_starts_;  ///< Where each piece starts among those.
};

}  // namespace lockstep::internal
