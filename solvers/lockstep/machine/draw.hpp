#pragma once

#include <span>

#include "lockstep/machine/same.hpp"
#include "lockstep/machine/values.hpp"

namespace lockstep {
namespace internal::machine {

class Player;

/// Ends an operation that does not apply.
struct Skip {};

/// The numbers that tell an element from the others, even after earlier ones have gone: an
/// integer, or the integers of a pair or a tuple.
template <class T>
constexpr auto key_of(const T& element) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return std::array{static_cast<Value>(element)};
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return std::apply(
        [](const auto&... parts) {
          if constexpr ((std::is_integral_v<std::remove_cvref_t<decltype(parts)>> && ...))
            return std::array<Value, sizeof...(parts)>{static_cast<Value>(parts)...};
          else
            return std::array<Value, 0>{};
        },
        element);
  } else {
    return std::array<Value, 0>{};
  }
}

/// In a map, the key alone does that.
template <class Container, class Element>
constexpr auto key_in(const Element& element) {
  if constexpr (requires(Container& map) {
                  typename Container::mapped_type;
                  map.at(element.first);
                }) {
    return key_of(element.first);
  } else {
    return key_of(element);
  }
}

}  // namespace internal::machine

/// Where an operation gets its arguments. Whatever may skip it must come before it changes the
/// state.
class Draw {
 public:
  /// Both ends are included. Skips the operation if `low` is above `high`.
  long long integer(long long low, long long high) {
    assume(low <= high);
    const internal::machine::Bounds bounds{low, high};
    const long long value = choose(bounds);
    const bool may_count = (low == 0 || low == 1) && bounds.span() <= journal_.size;
    journal_.add({value, 0, may_count ? Kind::position : Kind::value});
    return value;
  }

  /// A position below `size`. Skips the operation if there is none.
  long long index(std::integral auto size) { return integer(0, static_cast<long long>(size) - 1); }

  /// [first, second) within [0, size), and not empty. Skips the operation if `size` is 0.
  std::pair<long long, long long> range(std::integral auto size) {
    const auto end = static_cast<long long>(size);
    const long long first = index(end);
    const long long last = choose({first + 1, end});
    journal_.add({last, 0, Kind::position});
    return {first, last};
  }

  /// A copy of one element. Skips the operation if there is none. It walks the container unless
  /// that has random access.
  template <class Container>
  auto pick(const Container& container) {
    using internal::machine::key_in;
    using Element = std::iter_value_t<decltype(std::begin(container))>;
    using Key = decltype(key_in<Container, Element>(*std::begin(container)));
    const auto size = static_cast<long long>(std::size(container));
    if constexpr (std::tuple_size_v<Key> == 0) {
      return Element(*std::ranges::next(std::begin(container), index(size)));
    } else {
      assume(size > 0);
      const long long rank =
          has_key(std::tuple_size_v<Key>) ? find<Element, Key>(container) : choose({0, size - 1});
      Element element(*std::ranges::next(std::begin(container), rank));
      for (const long long part : key_in<Container, Element>(element))
        journal_.add({part, static_cast<std::uint32_t>(rank), Kind::key});
      return element;
    }
  }

  template <class Element>
  Element pick(std::initializer_list<Element> elements) {
    return pick(std::span(elements.begin(), elements.size()));
  }

  /// Skips the operation unless it holds.
  void assume(bool condition) const {
    if (!condition) throw internal::machine::Skip();
  }

 private:
  friend class internal::machine::Player;
  using Cell = internal::machine::Cell;
  using Kind = Cell::Kind;

  explicit Draw(internal::machine::Journal& journal) : journal_(journal) {}

  /// From the script while that lasts, and then from the mix, the bytes, or failing both, the
  /// simplest.
  long long choose(internal::machine::Bounds bounds) {
    ++slot_;
    if (!script_.empty()) {
      const Cell cell = script_.front();
      script_ = script_.subspan(1);
      if (cell.kind != Kind::blank) {
        if (bounds.clamp(cell.value) != cell.value) ++journal_.totals.misfits;
        return bounds.clamp(cell.value);
      }
    }
    if (mix_ != nullptr) return mix_->draw(bounds, slot_);
    return bytes_.empty() ? bounds.simplest() : from_bytes(bounds);
  }

  /// Wide bounds take a byte that says how many more follow, so that small numbers are common.
  long long from_bytes(internal::machine::Bounds bounds) {
    if (bounds.span() <= UINT8_MAX) return bounds.at(take_byte());
    const std::uint64_t form = take_byte();
    std::uint64_t offset = 0;
    for (std::uint64_t i = 0; i <= form % 8; ++i) offset |= take_byte() << (8 * i);
    if (form / 8 % 4 == 2) return bounds.at(offset);
    if (form / 8 % 4 == 3) return bounds.at(bounds.span() - offset);
    return bounds.wrap(bounds.simplest() + offset);
  }

  std::uint64_t take_byte() {
    if (bytes_.empty()) return 0;
    const std::uint8_t byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte;
  }

  bool has_key(std::size_t parts) const {
    return script_.size() >= parts && script_.front().kind != Kind::blank;
  }

  /// The rank of the element with the script's key. Ranks shift whenever an earlier step goes, so
  /// the old rank is only a last resort.
  template <class Element, class Key, class Container>
  long long find(const Container& container) {
    Key wanted{};
    for (std::size_t i = 0; i < wanted.size(); ++i) wanted[i] = script_[i].value;
    const long long old_rank = script_.front().rank;
    script_ = script_.subspan(wanted.size());
    long long rank = 0;
    for (const auto& element : container) {
      if (internal::machine::key_in<Container, Element>(element) == wanted) return rank;
      ++rank;
    }
    assume(falls_back_on_rank_);
    return std::min(old_rank, rank - 1);
  }

  internal::machine::Journal& journal_;
  /// What is left of this step's cells.
  std::span<const Cell> script_;
  std::span<const std::uint8_t> bytes_;
  internal::machine::ValueMix* mix_ = nullptr;
  std::size_t slot_ = 0;
  bool falls_back_on_rank_ = false;
};

}  // namespace lockstep
