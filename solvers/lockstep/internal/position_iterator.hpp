#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace lockstep::internal {

/// A position in anything with at(). It yields copies, since a lazy tree has no finished value to
/// refer to.
template <class Sequence>
class PositionIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = typename Sequence::value_type;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  /// Const, so that assigning to it does not compile, where it would silently do nothing.
  using reference = std::conditional_t<std::is_class_v<value_type>, const value_type, value_type>;

  PositionIterator() = default;
  PositionIterator(Sequence* sequence, difference_type position)
      : sequence_(sequence), position_(position) {}

  reference operator*() const { return sequence_->at(static_cast<int>(position_)); }
  reference operator[](difference_type steps) const { return *(*this + steps); }

  PositionIterator& operator+=(difference_type steps) { return *this = *this + steps; }
  PositionIterator& operator-=(difference_type steps) { return *this = *this - steps; }
  PositionIterator& operator++() { return *this += 1; }
  PositionIterator& operator--() { return *this -= 1; }
  PositionIterator operator++(int) { return ++*this - 1; }
  PositionIterator operator--(int) { return --*this + 1; }

  PositionIterator operator+(difference_type steps) const { return {sequence_, position_ + steps}; }
  PositionIterator operator-(difference_type steps) const { return {sequence_, position_ - steps}; }
  friend PositionIterator operator+(difference_type steps, PositionIterator from) {
    return from + steps;
  }
  difference_type operator-(PositionIterator other) const { return position_ - other.position_; }

  bool operator==(PositionIterator other) const { return position_ == other.position_; }
  bool operator!=(PositionIterator other) const { return position_ != other.position_; }
  bool operator<(PositionIterator other) const { return position_ < other.position_; }
  bool operator>(PositionIterator other) const { return position_ > other.position_; }
  bool operator<=(PositionIterator other) const { return position_ <= other.position_; }
  bool operator>=(PositionIterator other) const { return position_ >= other.position_; }

 private:
  Sequence* sequence_ = nullptr;
  difference_type position_ = 0;
};

}  // namespace lockstep::internal
