// What the readers of sentences share.
#pragma once

#include "gen/draft/claim.hpp"

namespace lockstep::drafting {

/// One sentence, the shape that it speaks of, and where its claims go.
struct Topic {
  const Sentence& sentence;
  const Shape& shape;
  Claims& claims;
  /// The token that is being read.
  int cursor = 0;
  /// Where the relation that is being read ends in the text.
  std::size_t offset = std::string::npos;

  void add(Claim claim) const;
  const Field& operator[](Place place) const { return field_at(shape, place); }

  Topic moved_to(int token) const { return {sentence, shape, claims, token, offset}; }
  const Token& near(int distance = 0) const { return sentence[cursor + distance]; }
  /// Whether words about the input are left. What follows "the answer" is about the output.
  bool goes_on() const { return cursor < sentence.size() && !near().is("answer*|result|output"); }

  /// The kinds of query that it names from `at` on: "of the second type", "if t = 2".
  std::vector<std::string> tags(int at = 0) const;
  /// The fields that a variable means here. Of namesakes, prose means the latest.
  Places fields_named(const Term& variable) const;
  /// Whether a variable before `at` means a field.
  bool names_field(int at) const;
  /// Whether the clause is about something computed from fields: "the sum of a", "a + b".
  bool is_about_derived() const;
  /// The fields that the words before `at` are about: the nearest run of names that `suits`, or
  /// else what was last brought in.
  Places subjects_before(int at, const Suits& suits) const;
  /// The fields that are brought in at `at`, or a few words after it.
  Places subjects_after(int at) const;
  /// Whether the sentence names that string, or goes on about it.
  bool is_about_string(Place place) const;

  /// `subject` ≤ `bound`, or ≥. The subject may be a variable, |x|, a sum or any expression.
  /// False if that says nothing that a format can.
  bool add_bound(const Term& subject, Claim::Kind side, const Term& bound, bool is_strict,
                 Claim::Footing footing) const;
  bool add_bound(Place place, Claim::Kind side, const Term& bound, bool is_strict,
                 Claim::Footing footing) const;
  /// A bound on the value of a long number, as one on its length. False for any other field.
  bool add_digits(Place place, Claim::Kind side, const Term& bound, bool is_strict) const;
  /// A condition on the first line where both sides have a value.
  bool add_condition(const Term& left, std::string_view relation, const Term& right) const;
  /// The field, or each element of the list, is not `value`.
  void add_exclusion(Place place, const Term& value) const;
  bool add_sum(const Term& summand, std::string_view relation, const Term& bound) const;
  /// No two elements of the list, or no two rounds' values of the fields, are equal.
  void add_distinct(const Places& places) const;
};

/// Chains such as 1 ≤ l ≤ r ≤ n.
void read_relations(const Topic& topic);
/// "at most 100", "between 1 and n", "of length n".
void read_amounts(const Topic& topic);
/// "positive", "even", "distinct", "a permutation".
void read_adjectives(const Topic& topic);
/// "exactly one S", "at least one query of type 3".
void read_counts(const Topic& topic);
/// "c is L or R", "t ∈ {1, 2}".
void read_sets(const Topic& topic);
/// The character that the words at `at` name, as "question marks" do, or 0.
char named_character(const Sentence& sentence, int at);
/// "lowercase English letters".
void read_alphabets(const Statement& statement, const Shape& shape, Claims& claims);
/// Trees, graphs and polygons. They build on the claims so far.
void read_structures(const Statement& statement, const Shape& shape, Claims& claims);
/// What queries put into a set or a queue, and take out: "x is present", "it is not empty".
void read_containers(const Statement& statement, const Shape& shape, Claims& claims);

}  // namespace lockstep::drafting
