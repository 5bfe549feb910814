#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// Each Pattern::Kind, with its PatternKind.
#define LOCKSTEP_PATTERNS(ROW)                                                                    \
  ROW(uniform, "uniform")                                                                         \
  ROW(lowest, "lowest", {}, "star")                                                               \
  ROW(highest, "highest", {}, "path")                                                             \
  ROW(middle, "middle", {}, "binary")                                                             \
  ROW(longest, "longest")      /* The end with the longer text. */                                \
  ROW(near_low, "near-low", 3) /* At most this far from the end. */                               \
  ROW(near_high, "near-high", 3)                                                                  \
  ROW(extremes, "extremes")       /* The ends, their neighbours, and -1, 0, 1. */                 \
  ROW(small, "small", 3)          /* At most this far from 0. */                                  \
  ROW(logarithmic, "logarithmic") /* Every order of magnitude alike. */                           \
  ROW(powers, "powers")           /* Powers of 2 and 10, and their neighbours. */                 \
  ROW(repeated, "repeated")                                                                       \
  ROW(few, "few", 3)           /* This many values, the same for every field. */                  \
  ROW(periodic, "periodic", 3) /* With this period. */                                            \
  ROW(echo, "echo")            /* A recent value of any field, or its neighbour. */               \
  ROW(ascending, "ascending")  /* From end to end over the phase. */                              \
  ROW(descending, "descending")                                                                   \
  ROW(nearly_sorted, "nearly-sorted", 2) /* Ascending, with about this many strays. */            \
  ROW(sawtooth, "sawtooth", 2)           /* This many ascending runs. */                          \
  ROW(mountain, "mountain")                                                                       \
  ROW(count_up, "count-up", 1) /* In steps of this, wrapping round. */                            \
  ROW(count_down, "count-down", 1)                                                                \
  ROW(alternating, "alternating", 0) /* Between the ends, moving inwards by this. */              \
  ROW(bit_reversal, "bit-reversal")  /* Always far from every earlier value. */                   \
  ROW(oldest, "oldest", 0)           /* For a pick: at most this far from that end, by age. */    \
  ROW(newest, "newest", 0)                                                                        \
  ROW(again, "again") /* For a pick: what the last one gave. */                                   \
  ROW(caterpillar, "caterpillar")                                                                 \
  ROW(binomial, "binomial")     /* With the lowest set bit cleared: the tallest union by size. */ \
  ROW(thue_morse, "thue-morse") /* abbabaab: collides polynomial hashes modulo 2^64. */           \
  ROW(ruler, "ruler")           /* abacaba: borders within borders. */                            \
  ROW(fibonacci, "fibonacci")   /* abaababa: the most periods and repeats. */                     \
  ROW(mirrored, "mirrored")     /* A random palindrome. */                                        \
  ROW(mostly_lowest, "mostly-lowest", 8) /* That end, but its neighbour one time in this many. */ \
  ROW(mostly_highest, "mostly-highest", 8, "deep")                                                \
  ROW(notable, "notable") /* Primes, their products and powers, pseudoprimes, and the like. */    \
  ROW(nth, "nth", 1)      /* This one of its values, counted from 1. */

/// How a field's values run over the repetitions of its loop. It speaks of the field's interval
/// only in proportion, so one pattern serves any size.
struct Pattern {
#define LOCKSTEP_ENUMERATOR(kind, ...) kind,
  enum class Kind : std::uint8_t { LOCKSTEP_PATTERNS(LOCKSTEP_ENUMERATOR) };

  Kind kind = Kind::uniform;
  /// What it means depends on the kind: see the table above.
  Value amount = 0;
  /// The part of the interval that it keeps to.
  double from = 0;
  double to = 1;

  /// From text such as "few 3" or "ascending in 0.5..1". Throws Error with the cause alone.
  static Pattern parse(std::string_view text);
  std::string text() const;
  bool operator==(const Pattern&) const = default;
};

struct PatternKind {
  std::string_view name;
  /// The amount when the text gives none; nothing if the kind takes none.
  std::optional<Value> usual_amount;
  /// What it is called as the shape of a tree, if anything.
  std::string_view shape;
};

#define LOCKSTEP_PATTERN_KIND(kind, ...) PatternKind{__VA_ARGS__},
inline constexpr std::array pattern_kinds{LOCKSTEP_PATTERNS(LOCKSTEP_PATTERN_KIND)};

inline const PatternKind& about(Pattern::Kind kind) {
  return pattern_kinds.at(static_cast<std::size_t>(kind));
}

/// All that a draw depends on, beside the pattern.
struct DrawContext {
  /// Where the loop is, within the phase if the pattern is the phase's.
  Progress progress;
  /// How many draws this field has made there.
  Value draws = 0;
  /// Seeds that are constant for this field, and for all fields.
  std::uint64_t own_salt = 0;
  std::uint64_t shared_salt = 0;
  std::span<const Value> recent;
};

/// A member of the non-empty `range`.
Value draw(const Pattern& pattern, Interval range, const DrawContext& context, Random& random);

}  // namespace lockstep::gen
