// Comparing and showing values of any type.
#pragma once

#include <cmath>
#include <concepts>
#include <functional>
#include <iterator>
#include <limits>
#include <sstream>
#include <tuple>
#include <utility>

#include "lockstep/machine/journal.hpp"

namespace lockstep {
namespace internal::machine {

template <class T>
concept Text = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;
template <class T>
concept Range = !Text<T> && requires(const T& range) { std::begin(range) != std::end(range); };
template <class T>
concept Tuple = !Range<T> && requires { std::tuple_size<T>::value; };
template <class T>
concept Optional = requires(const T& value) {
  value.has_value();
  *value;
};
template <class T>
concept Unordered = requires { typename T::hasher; };

template <class T>
std::string show(const T& value);

template <Range T>
std::string show_elements(const T& range) {
  constexpr std::size_t enough = 2048;
  std::string text;
  for (const auto& element : range) {
    text += (text.empty() ? "" : ", ") + show(element);
    if (text.size() > enough) break;
  }
  return '[' + text + ']';
}

template <Tuple T>
std::string show_elements(const T& tuple) {
  std::string text;
  std::apply([&](const auto&... parts) { ((text += ", " + show(parts)), ...); }, tuple);
  return '(' + text.erase(0, 2) + ')';
}

template <class T>
std::string show(const T& value) {
  std::ostringstream out;
  if constexpr (std::is_floating_point_v<T>) out.precision(std::numeric_limits<T>::max_digits10);
  if constexpr (Text<T>) {
    out << '"' << std::string_view(value) << '"';
  } else if constexpr (std::is_same_v<T, signed char> || std::is_same_v<T, unsigned char>) {
    out << +value;
  } else if constexpr (!std::is_array_v<T> && requires { out << value; }) {
    out << std::boolalpha << value;
  } else if constexpr (Optional<T>) {
    out << (value.has_value() ? show(*value) : "nothing");
  } else if constexpr (Range<T> || Tuple<T>) {
    out << show_elements(value);
  } else if constexpr (std::is_enum_v<T>) {
    out << static_cast<Value>(value);
  } else {
    out << "(a value with no operator<<)";
  }
  return out.str();
}

template <class A, class B>
bool equal(const A& a, const B& b);

template <Range A, Range B>
bool equal_elements(const A& a, const B& b) {
  auto other = std::begin(b);
  for (const auto& element : a) {
    if (other == std::end(b) || !machine::equal(element, *other)) return false;
    ++other;
  }
  return other == std::end(b);
}

template <Tuple A, Tuple B>
bool equal_elements(const A& a, const B& b) {
  static_assert(std::tuple_size_v<A> == std::tuple_size_v<B>);
  return [&]<std::size_t... i>(std::index_sequence<i...>) {
    return (machine::equal(std::get<i>(a), std::get<i>(b)) && ...);
  }(std::make_index_sequence<std::tuple_size_v<A>>());
}

/// By value: -1 is not the largest unsigned number, at any depth, and a NaN equals a NaN.
template <class A, class B>
bool equal(const A& a, const B& b) {
  if constexpr (std::is_integral_v<A> && std::is_integral_v<B>) {
    using Common = std::common_type_t<A, B>;
    return std::less<A>()(a, A()) == std::less<B>()(b, B()) &&
           static_cast<Common>(a) == static_cast<Common>(b);
  } else if constexpr (std::is_floating_point_v<A> && std::is_floating_point_v<B>) {
    return a == b || (std::isnan(a) && std::isnan(b));
  } else if constexpr (Text<A> && Text<B>) {
    return std::string_view(a) == std::string_view(b);
  } else if constexpr (Optional<A> && Optional<B>) {
    return a.has_value() == b.has_value() && (!a.has_value() || machine::equal(*a, *b));
  } else if constexpr (Optional<A> && std::is_integral_v<B>) {
    return a.has_value() && machine::equal(*a, b);
  } else if constexpr (std::is_integral_v<A> && Optional<B>) {
    return machine::equal(b, a);
  } else if constexpr ((Range<A> && Range<B> && !Unordered<A> && !Unordered<B>) ||
                       (Tuple<A> && Tuple<B>)) {
    return equal_elements(a, b);
  } else {
    return a == b;
  }
}

/// Ends a case. It is no std::exception, so that an operation's own handlers let it pass.
struct Mismatch {};

[[noreturn]] inline void mismatch(const std::string& actual, const std::string& expected,
                                  const char* file, int line) {
  constexpr std::size_t width = 60;
  const auto brief = [](const std::string& text) {
    return '`' + (text.size() > width ? text.substr(0, width) + "..." : text) + '`';
  };
  const std::string detail = "expected " + brief(expected) + ", got " + brief(actual);
  const std::string place = std::string(file) + ':' + std::to_string(line);
  if (active_journal == nullptr) throw std::logic_error(place + ": " + detail);
  active_journal->fault = Fault::mismatch;
  active_journal->detail.set(detail);
  active_journal->actual.set(actual);
  active_journal->expected.set(expected);
  active_journal->place.set(place);
  throw Mismatch();
}

}  // namespace internal::machine

/// Fails the case unless they are equal, and shows both. Outside a machine it throws
/// std::logic_error.
template <class Actual, class Expected>
void same(const Actual& actual, const Expected& expected, const char* file = __builtin_FILE(),
          int line = __builtin_LINE()) {
  namespace own = internal::machine;
  if (own::active_journal != nullptr) ++own::active_journal->totals.comparisons;
  if (!own::equal(actual, expected))
    own::mismatch(own::show(actual), own::show(expected), file, line);
}

}  // namespace lockstep
