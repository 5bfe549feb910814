#pragma once

#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

/// Entries in an order that the caller keeps, found by that order or by rank.
///
/// They lie in blocks, since a search then misses the cache about twice, where a balanced tree
/// would miss it at every level. An operation costs O(log n) and a move of part of one block.
class RankedList {
 public:
  struct Entry {
    Value key;
    /// As much of a second key as fits, which saves most look-ups by `id`.
    std::int32_t tiebreak;
    std::uint32_t id;
  };
  /// Valid until the next change.
  struct Place {
    std::size_t block = 0;
    std::size_t offset = 0;
  };

  Value size() const { return size_; }

  /// The place of the first entry that is not `before`, or the end.
  template <class Before>
  Place find(Before before) const {
    if (blocks_.empty()) return {};
    const std::size_t block =
        std::partition_point(lasts_.begin(), lasts_.end() - 1, before) - lasts_.begin();
    const std::size_t offset =
        std::ranges::partition_point(blocks_[block], before) - blocks_[block].begin();
    return {block, offset};
  }
  /// Null at the end.
  const Entry* entry(Place place) const {
    if (blocks_.empty() || place.offset == blocks_[place.block].size()) return nullptr;
    return &blocks_[place.block][place.offset];
  }

  /// Each requires size() > 0.
  const Entry& front() const { return blocks_.front().front(); }
  const Entry& back() const { return blocks_.back().back(); }

  void insert(Place place, Entry entry);
  void erase(Place place);
  Value rank(Place place);
  /// Requires 0 <= rank < size().
  Entry at(Value rank);

 private:
  void count(std::size_t block, int change);
  void ensure_sums();

  /// None is empty.
  std::vector<std::vector<Entry>> blocks_;
  std::vector<Entry> lasts_;
  /// A Fenwick tree of the blocks' sizes, or empty if blocks have come or gone since it was used.
  std::vector<Value> sums_;
  Value size_ = 0;
};

}  // namespace lockstep::gen
