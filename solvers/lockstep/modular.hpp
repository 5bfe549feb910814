// Integers modulo a constant, with as much arithmetic as Sum and Affine need. Any other modular
// type, such as the AtCoder Library's, serves them as well.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "lockstep/summaries.hpp"

namespace lockstep {

/// Arithmetic is O(1).
template <int modulus>
class Modular {
  static_assert(modulus >= 1);

 public:
  Modular() = default;

  /// The residue of any integer, negative ones too.
  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  Modular(Integer number) {
    const auto remainder = number % modulus;
    residue_ = static_cast<std::uint32_t>(remainder);
    if constexpr (std::is_signed_v<decltype(remainder)>) residue_ += remainder < 0 ? modulus : 0;
  }

  /// In [0, modulus).
  int val() const { return static_cast<int>(residue_); }

  friend Modular operator+(Modular a, Modular b) { return reduced(a.residue_ + b.residue_); }
  friend Modular operator-(Modular a, Modular b) {
    return reduced(a.residue_ + modulus - b.residue_);
  }
  friend Modular operator*(Modular a, Modular b) { return std::uint64_t{a.residue_} * b.residue_; }
  friend bool operator==(Modular a, Modular b) { return a.residue_ == b.residue_; }
  friend bool operator!=(Modular a, Modular b) { return a.residue_ != b.residue_; }

  /// a * x + b * count, with one division. Requires count >= 0.
  friend Modular weighted_sum(Modular a, Modular x, Modular b, int count) {
    return std::uint64_t{a.residue_} * x.residue_ +
           std::uint64_t{b.residue_} * static_cast<std::uint32_t>(count);
  }

  /// `range` with `count` more values, with one division. O(count).
  template <class Iterator>
  friend Sum<Modular> add_values(Sum<Modular> range, Iterator values, int count) {
    std::uint64_t total = range.sum.residue_;
    const auto at = [values](int index) { return Modular(values[index]).residue_; };
    int done = 0;
    for (; done + 4 <= count; done += 4) {
      // Two residues fit in 32 bits.
      total += std::uint64_t{at(done) + at(done + 1)} + (at(done + 2) + at(done + 3));
    }
    for (; done < count; ++done) total += at(done);
    return {total};
  }

 private:
  /// Requires number < 2 * modulus. A difference below 0 wraps round, and so is not the minimum.
  static Modular reduced(std::uint32_t number) {
    Modular result;
    result.residue_ = std::min(number, number - modulus);
    return result;
  }

  std::uint32_t residue_ = 0;
};

}  // namespace lockstep
