// A set of small integers with order statistics: a bit for each, under a tree of counters that is
// 16 wide. A node is one cache line, and is updated or searched with two vector operations.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "lockstep/internal/lanes.hpp"
#include "lockstep/internal/require.hpp"

namespace lockstep {

/// Holds keys in [0, universe). Each operation costs O(log universe), in steps of 16.
class RankSet {
 public:
  /// Holds the keys in [first, last). Requires 0 <= first <= last <= universe. O(universe / 64).
  explicit RankSet(int universe, int first = 0, int last = 0)
      : words_(universe / 64 + 1), size_(last - first) {
    assert(0 <= first && first <= last && last <= universe);
    const auto keys_below = [&](std::int64_t key) {
      return static_cast<int>(key < first ? 0 : key < last ? key - first : last - first);
    };
    for (int word = first / 64; word * 64 < last; ++word) {
      words_[word] = (word < last / 64 ? ~Word{0} : below(last)) &
                     (word > first / 64 ? ~Word{0} : ~below(first));
    }
    for (std::int64_t span = 64; span <= universe || height_ == 0; span *= fan_out) {
      level_start_.at(height_++) = static_cast<int>(nodes_.size());
      for (std::int64_t start = 0; start <= universe; start += fan_out * span) {
        Node& node = nodes_.emplace_back();
        for (int child = 0; child < fan_out; ++child)
          node.before[child] = keys_below(start + child * span) - keys_below(start);
      }
    }
  }

  /// O(1).
  int size() const { return size_; }
  /// O(1).
  bool contains(int key) const { return (words_[key / 64] >> (key % 64) & 1) != 0; }

  /// Requires that the key is absent.
  void insert(int key) {
    assert(!contains(key));
    toggle(key, 1);
  }

  /// Requires that the key is present.
  void erase(int key) {
    assert(contains(key));
    toggle(key, -1);
  }

  /// How many keys are less than `key`. Requires 0 <= key <= universe.
  int rank(int key) const {
    unsigned index = static_cast<unsigned>(key) / 64;
    int count = __builtin_popcountll(words_[index] & below(key));
    for (int level = 0; level < height_; ++level, index /= fan_out) {
      count += nodes_[level_start_[level] + index / fan_out].before[index % fan_out];
    }
    return count;
  }

  /// The key that has `rank` keys below it. Requires 0 <= rank < size().
  int select(int rank) const {
    assert(0 <= rank && rank < size());
    int index = 0;
    for (int level = height_ - 1; level >= 0; --level) {
      const Node& node = nodes_[level_start_[level] + index];
      const internal::Lanes* const halves = internal::as_lanes(node.before.data());
      const int child = fan_out - 1 + internal::sum_of((halves[0] > rank) + (halves[1] > rank));
      rank -= node.before[child];
      index = index * fan_out + child;
    }
    return index * 64 + select_bit(words_[index], rank);
  }

  /// Throws std::logic_error if the counters disagree with the bits. O(universe / 64).
  void check_invariants() const {
    int count = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      internal::require(rank(static_cast<int>(64 * word)) == count, "counters count the bits");
      count += __builtin_popcountll(words_[word]);
    }
    internal::require(count == size_, "the size counts the bits");
  }

 private:
  using Word = std::uint64_t;
  static constexpr int fan_out = 2 * internal::lane_count;

  struct alignas(64) Node {
    /// For each child, the keys in the children before it.
    std::array<int, fan_out> before;
  };

  /// The bits of a word that come before `key`'s.
  static Word below(int key) { return (Word{1} << (key & 63)) - 1; }

  /// By halving, with no branch.
  static int select_bit(Word word, int rank) {
    int place = 0;
    for (int half = 32; half > 0; half /= 2) {
      const int low = __builtin_popcountll(word >> place & below(half));
      const int goes_high = -static_cast<int>(rank >= low);
      rank -= low & goes_high;
      place += half & goes_high;
    }
    return place;
  }

  void toggle(int key, int change) {
    constexpr internal::Lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    unsigned index = static_cast<unsigned>(key) / 64;
    words_[index] ^= below(key) + 1;
    size_ += change;
    for (int level = 0, height = height_; level < height; ++level, index /= fan_out) {
      internal::Lanes* const halves =
          internal::as_lanes(nodes_[level_start_[level] + index / fan_out].before.data());
      const int child = static_cast<int>(index % fan_out);
      halves[0] += (lane_numbers > child) & change;
      halves[1] += (lane_numbers > child - internal::lane_count) & change;
    }
  }

  std::vector<Word> words_;
  /// Level by level, from the parents of words up to the root.
  std::vector<Node> nodes_;
  std::array<int, 8> level_start_{};
  int height_ = 0;
  int size_;
};

}  // namespace lockstep
