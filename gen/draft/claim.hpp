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
    option,   ///< `text` is a word such as "sorted" or "permutation".
    where,    ///< `text` is a condition on the line.
    require,  ///< `text` is a condition that follows the step.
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
  /// Null for a guess.
  const Sentence* source = nullptr;
};

using Claims = std::vector<Claim>;

/// One sentence, the shape that it speaks of, and where its claims go.
struct Topic {
  using Suits = std::function<bool(const Field&)>;
  const Sentence& sentence;
  const Shape& shape;
  Claims& claims;
  /// How far the sentence has been read.
  std::size_t offset = std::string::npos;

  void add(Claim claim) const;
  const Field& operator[](Place place) const { return field_at(shape, place); }

  /// The fields that a variable means here. Of namesakes, prose means the latest.
  Places fields_named(const Term& variable) const;
  /// Whether a variable before `at` means a field.
  bool names_field(int at) const;
  /// The fields that the words before `at` are about: the nearest run of names that `suits`, or
  /// else what was last brought in.
  Places subjects_before(int at, const Suits& suits) const;
  /// The fields that are brought in at `at`, or a few words after it.
  Places subjects_after(int at) const;

  /// `subject` ≤ `bound`, or ≥. The subject may be a variable, |x|, a sum or any expression.
  /// False if that says nothing that a format can.
  bool add_bound(const Term& subject, Claim::Kind side, const Term& bound, bool is_strict,
                 Claim::Footing footing) const;
  bool add_bound(Place place, Claim::Kind side, const Term& bound, bool is_strict,
                 Claim::Footing footing) const;
  /// A condition on the first line where both sides have a value.
  bool add_condition(const Term& left, std::string_view relation, const Term& right) const;
  bool add_sum(const Term& summand, std::string_view relation, const Term& bound) const;
  /// No two elements of the list, or no two rounds' values of the fields, are equal.
  void add_distinct(const Places& places) const;
};

/// Chains such as 1 ≤ l ≤ r ≤ n.
void read_relations(const Topic& topic);
/// "at most 100", "between 1 and n", "distinct", "a permutation".
void read_phrases(const Topic& topic);
/// Alphabets and sets of tokens.
void read_alphabets(const Statement& statement, const Shape& shape, Claims& claims);
/// Trees, graphs and polygons. They build on the claims so far.
void read_structures(const Statement& statement, const Shape& shape, Claims& claims);

/// All of those, and then guesses for what they leave open.
Claims claims_of(const Statement& statement, const Shape& shape);

}  // namespace lockstep::drafting
