// What a statement seems to say of the input's shape. Any of it may be wrong: the samples decide.
#pragma once

#include "gen/draft/shape.hpp"

namespace lockstep::drafting {

struct Outline {
  /// In the statement's names. A loop whose end is not told has no closing step.
  Shape steps;
  /// The kinds of query, such as "1 l r".
  Shape options;
  /// Tests follow each other with no count before them.
  bool has_uncounted_tests = false;
  bool ends_with_file = false;
  /// The sentences that tell how the input ends.
  std::string ending;
};

/// Each way to read it, the more trustworthy first.
std::vector<Outline> outlines_of(const Statement& statement);

/// From a picture of the input, as AtCoder has it. Empty if there is none.
Shape read_format_block(const Statement& statement);
/// From "The first line contains...".
Outline read_prose(const Statement& statement);
/// The fields of a sentence that is one line of a picture.
std::vector<Field> pictured_fields(const Sentence& sentence);

/// The kinds of query, or none if there seem to be fewer than two.
Shape options_of(const Statement& statement);
/// Those that one sentence spells out.
Shape options_in(const Sentence& sentence);
/// Whether the sentence is just "1 l r", so that the lines of a picture under it are that query's.
bool pictures_option(const Sentence& sentence);

/// The variable at `at`, or the list if "a_1, a_2, …, a_n" starts there. Moves `at` past it.
Field take_field(const Sentence& sentence, int& at);

/// From the subscripts of two elements: the one that differs runs from `first` over `count` values.
struct Extent {
  Number first = 1;
  std::optional<Term> count;
};
Extent extent_between(std::string_view first, std::string_view last);

}  // namespace lockstep::drafting
