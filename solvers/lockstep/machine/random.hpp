#pragma once

#include <cstdint>

namespace lockstep::internal::machine {

/// SplitMix64, so that a seed gives the same cases with every compiler and library.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed) + stream)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  /// Requires 0 < bound <= 2^32.
  std::uint64_t below(std::uint64_t bound) { return (next() >> 32) * bound >> 32; }
  bool one_in(std::uint64_t times) { return below(times) == 0; }

  static std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  std::uint64_t state_;
};

}  // namespace lockstep::internal::machine
