// A summary and an action from the functions that the AtCoder Library's lazy_segtree takes:
//
//   Treap<S, Monoid<S, op, e>, Mapping<F, mapping, composition, id>>
#pragma once

#include <utility>

namespace lockstep {

/// The product of a range of `S` under `op`, which must be associative with identity `e()`.
template <class S, auto op, auto e>
struct Monoid {
  S product = e();

  static Monoid of(const S& value) { return {value}; }
  Monoid operator+(const Monoid& back) const { return {op(product, back.product)}; }
  bool operator==(const Monoid& other) const { return product == other.product; }
};

/// The action x -> mapping(f, x), where composition(f, g) does g and then f, and id() nothing.
template <class F, auto mapping, auto composition, auto id>
class Mapping {
 public:
  Mapping(F f = id()) : f_(std::move(f)) {}

  template <class S>
  S operator()(const S& value) const {
    return mapping(f_, value);
  }
  template <class S, auto op, auto e>
  Monoid<S, op, e> operator()(const Monoid<S, op, e>& range, int /*count*/) const {
    return {mapping(f_, range.product)};
  }
  Mapping operator*(const Mapping& earlier) const { return composition(f_, earlier.f_); }

 private:
  F f_;
};

}  // namespace lockstep
