// What a statement says of a shape's fields. A claim enters the draft only if the samples bear it
// out, so its readers may be bold.
#pragma once

#include "gen/draft/shape.hpp"

namespace lockstep::drafting {

struct Claim {
  enum class Kind : std::uint8_t {
    lower,  ///< Of a number, of a string's length, or of the rounds of a loop with no count.
    upper,
    length,    ///< A string has `term` characters.
    alphabet,  ///< `text` is as in `string`.
    values,    ///< `text` is as between a set's braces.
    decimals,
    long_number,  ///< It may need more than 64 bits, so it is bounded by its number of digits.
    property,     ///< `text` is a word such as "sorted" or "permutation".
    where,        ///< `text` is a condition on the line.
    require,  ///< `text` is a condition that follows the step. `term` is `tag_name` if it counts
              ///< tags.
    counter,  ///< `text` follows a `let` before the loop.
    change,   ///< `text` follows the line's `then`.
    pick,     ///< The field is a member of the pool `text`.
    graph,    ///< The loop is a graph on `term` vertices, with the options in `text`.
    tree,
    polygon,        ///< The loop is a polygon, with the options in `text`.
    inexpressible,  ///< A rule that was understood, and that the user must be told of.
  };
  /// Of claims of one kind on one field, only the firmest count.
  enum class Footing : std::uint8_t { guessed, implied, stated };

  Kind kind = Kind::lower;
  Place place;
  Term term;
  bool is_strict = false;
  std::string text;
  Footing footing = Footing::stated;
  /// Null if no one sentence is to thank.
  const Sentence* source = nullptr;
  /// The token of `source` that makes the claim.
  int at = 0;
};

using Claims = std::vector<Claim>;

/// The first of that kind on that place, or null.
const Claim* find_claim(const Claims& claims, Claim::Kind kind, Place place);

/// What a format calls the tags of its queries, once a rule counts them.
inline const std::string tag_name = "kind";

/// What each reader in topic.hpp finds, and then guesses for what they leave open.
Claims claims_of(const Statement& statement, const Shape& shape);

}  // namespace lockstep::drafting
