// What a tree can do to every value of a range at once, lazily. An action type has
//
//   Action{}                 which changes nothing,
//   action(value)            the new value,
//   action(summary, count)   the new summary of `count` >= 1 values, unless that is NoSummary, and
//   later * earlier          the one action that does both.
//
// Acting on a summary must give the summary of the values acted on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "lockstep/internal/wrapping.hpp"
#include "lockstep/summaries.hpp"

namespace lockstep {

/// For a tree without apply(). It costs nothing.
struct NoAction {};

/// a * x + b * count. A number type may have a quicker overload, as Modular does.
template <class Number>
Number weighted_sum(const Number& a, const Number& x, const Number& b, int count) {
  return a * x + (count == 1 ? b : b * Number(count));
}

/// x -> scale * x + offset, which covers adding, multiplying and assigning. It acts on Sum and on
/// MinMaxSum. Integers need only fit as values: composing actions cannot overflow.
template <class Number>
class Affine {
 public:
  Affine() = default;
  Affine(const Number& scale, const Number& offset) : scale_(wide(scale)), offset_(wide(offset)) {}

  static Affine add(const Number& amount) { return {Number(1), amount}; }
  static Affine multiply(const Number& factor) { return {factor, Number(0)}; }
  static Affine assign(const Number& value) { return {Number(0), value}; }

  template <class Value>
  Value operator()(const Value& value) const {
    return static_cast<Value>(weighted_sum(scale_, wide(value), offset_, 1));
  }

  template <class Total>
  Sum<Total> operator()(const Sum<Total>& range, int count) const {
    return {static_cast<Total>(weighted_sum(scale_, wide(range.sum), offset_, count))};
  }

  template <class Integer>
  BasicMinMaxSum<Integer> operator()(const BasicMinMaxSum<Integer>& range, int count) const {
    // A negative scale swaps the ends.
    const Integer one_end = (*this)(range.min);
    const Integer other_end = (*this)(range.max);
    return {std::min(one_end, other_end), std::max(one_end, other_end),
            (*this)(Sum<std::int64_t>{range.sum}, count).sum};
  }

  Affine operator*(const Affine& earlier) const {
    Affine both;
    both.scale_ = scale_ * earlier.scale_;
    both.offset_ = (*this)(earlier.offset_);
    return both;
  }

 private:
  using Wide = internal::Wrapping<Number>;

  template <class Value>
  static Wide wide(const Value& value) {
    static_assert(std::is_same_v<internal::Wrapping<Value>, Wide>,
                  "the values, their sum and the action must be numbers of one kind");
    return static_cast<Wide>(value);
  }

  Wide scale_ = Wide(1);
  Wide offset_ = Wide(0);
};

}  // namespace lockstep
