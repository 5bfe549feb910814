#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// How a field's values run over the repetitions of its loop. It speaks of the field's interval
/// only in proportion, so one pattern serves any size.
struct Pattern {
  enum class Kind : std::uint8_t {
    uniform,
    lowest,
    highest,
    middle,
    longest,
    near_low,
    near_high,
    extremes,
    small,
    logarithmic,
    powers,
    repeated,
    few,
    periodic,
    echo,
    ascending,
    descending,
    nearly_sorted,
    sawtooth,
    mountain,
    count_up,
    count_down,
    alternating,
    bit_reversal,
    caterpillar,
    binomial,
    thue_morse,
    ruler,
    fibonacci,
    mirrored,
    mostly_lowest,
    mostly_highest,
    notable,
    nth,
  };

  Kind kind = Kind::uniform;
  /// What it means depends on the kind: see `pattern_kinds`.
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

/// In the order of Pattern::Kind.
inline constexpr auto pattern_kinds = std::to_array<PatternKind>({
    {"uniform"},
    {"lowest", {}, "star"},
    {"highest", {}, "path"},
    {"middle", {}, "binary"},
    {"longest"},      // The end with the longer text.
    {"near-low", 3},  // At most this far from the end.
    {"near-high", 3},
    {"extremes"},     // The ends, their neighbours, and -1, 0, 1.
    {"small", 3},     // At most this far from 0.
    {"logarithmic"},  // Every order of magnitude alike.
    {"powers"},       // Powers of 2 and 10, and their neighbours.
    {"repeated"},
    {"few", 3},       // This many values, the same for every field.
    {"periodic", 3},  // With this period.
    {"echo"},         // A recent value of any field, or its neighbour.
    {"ascending"},    // From end to end over the phase.
    {"descending"},
    {"nearly-sorted", 2},  // Ascending, with about this many strays.
    {"sawtooth", 2},       // This many ascending runs.
    {"mountain"},
    {"count-up", 1},  // In steps of this, wrapping round.
    {"count-down", 1},
    {"alternating", 0},  // Between the ends, moving inwards by this.
    {"bit-reversal"},    // Always far from every earlier value.
    {"caterpillar"},
    {"binomial"},          // With the lowest set bit cleared: the tallest union by size.
    {"thue-morse"},        // abbabaab: collides polynomial hashes modulo 2^64.
    {"ruler"},             // abacaba: borders within borders.
    {"fibonacci"},         // abaababa: the most periods and repeats.
    {"mirrored"},          // A random palindrome.
    {"mostly-lowest", 8},  // That end, but its neighbour one time in this many.
    {"mostly-highest", 8, "deep"},
    {"notable"},  // Primes, their products and powers, pseudoprimes, and the like.
    {"nth", 1},   // This one of its values, counted from 1.
});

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
