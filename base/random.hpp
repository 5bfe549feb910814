// Our own generator and distributions: the standard ones differ between libraries, and a seed
// must give the same case everywhere.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>

namespace lockstep {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

/// SplitMix64's finaliser: every bit of the result depends on every bit of `x`.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// The seed of the stream numbered `index` under `seed`.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
  return scramble(scramble(seed + 0x9e3779b97f4a7c15) + index);
}

/// The point `fraction` / 2^64 of the way through [low, high], which holds at most 2^64 values.
constexpr Wide point_at(Wide low, Wide high, std::uint64_t fraction) {
  return low + static_cast<Wide>((static_cast<UnsignedWide>(high - low + 1) * fraction) >> 64);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform in [low, high].
  std::int64_t between(Wide low, Wide high) {
    return static_cast<std::int64_t>(point_at(low, high, bits()));
  }

  /// Uniform in [0, bound). Requires bound > 0.
  std::size_t below(std::size_t bound) { return between(0, Wide{bound} - 1); }

  /// In [low, high], with every order of magnitude of the distance from `low` equally likely.
  std::int64_t logarithmic(Wide low, Wide high) {
    const auto width = static_cast<std::uint64_t>(high - low);
    const auto digits = between(0, std::bit_width(width));
    const Wide reach = (Wide{1} << digits) - 1;
    return between(low + (reach + 1) / 2, reach < width ? low + reach : high);
  }

  /// Uniform in [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  bool one_in(std::size_t odds) { return below(odds) == 0; }

  /// Requires a non-empty range.
  template <class Range>
  auto pick(const Range& range) {
    return range[below(std::size(range))];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (auto size = std::size(range); size > 1; --size) {
      std::swap(range[size - 1], range[below(size)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace lockstep
