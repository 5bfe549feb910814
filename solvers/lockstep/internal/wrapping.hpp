// A tree adds up ranges and composes actions that nobody asked for, and those may overflow where no
// answer does. Modulo 2^64 that is harmless: a result that fits is exact.
#pragma once

#include <cstdint>
#include <type_traits>

namespace lockstep::internal {

/// The type in which to calculate with `Number`s.
template <class Number>
using Wrapping =
    std::conditional_t<std::is_integral_v<Number> && sizeof(Number) <= 8, std::uint64_t, Number>;

template <class Number>
Number wrapping_add(const Number& a, const Number& b) {
  return static_cast<Number>(static_cast<Wrapping<Number>>(a) + static_cast<Wrapping<Number>>(b));
}

}  // namespace lockstep::internal
