// Summaries in a form that survives reversing their range. A commutative summary is its own such
// form, and any other is kept in both directions.
#pragma once

#include <type_traits>
#include <utility>

namespace lockstep::internal {

template <class Summary, class = void>
inline constexpr bool is_commutative = std::is_empty_v<Summary>;
template <class Summary>
inline constexpr bool is_commutative<Summary, std::void_t<decltype(Summary::commutative)>> =
    Summary::commutative;

/// The summaries of a range and of its mirror image.
template <class Summary>
struct BothWays {
  Summary forwards{};
  Summary backwards{};

  template <class Value>
  static BothWays of(const Value& value) {
    const Summary summary = Summary::of(value);
    return {summary, summary};
  }
  BothWays operator+(const BothWays& back) const {
    return {forwards + back.forwards, back.backwards + backwards};
  }
  bool operator==(const BothWays& other) const {
    return forwards == other.forwards && backwards == other.backwards;
  }
};

template <class Summary>
using Reversible = std::conditional_t<is_commutative<Summary>, Summary, BothWays<Summary>>;

template <class Summary>
const Summary& forwards(const Summary& range) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a copy may be dear.
  return range;
}
template <class Summary>
const Summary& forwards(const BothWays<Summary>& range) {
  return range.forwards;
}

template <class Summary>
void reverse_if(bool /*condition*/, Summary& /*range*/) {}
template <class Summary>
void reverse_if(bool condition, BothWays<Summary>& range) {
  if (condition) std::swap(range.forwards, range.backwards);
}

/// `range` with `more` after it, or else before it.
template <class Summary>
Summary extended(const Summary& range, const Summary& more, bool is_after) {
  return is_commutative<Summary> || is_after ? range + more : more + range;
}

template <class Action, class Summary>
void act_on(const Action& action, Summary& range, [[maybe_unused]] int count) {
  if constexpr (!std::is_empty_v<Summary>) range = action(range, count);
}
template <class Action, class Summary>
void act_on(const Action& action, BothWays<Summary>& range, int count) {
  range = {action(range.forwards, count), action(range.backwards, count)};
}

}  // namespace lockstep::internal
