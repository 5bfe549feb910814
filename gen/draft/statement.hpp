// A statement as sentences of tokens, each in its section.
#pragma once

#include "gen/draft/tokens.hpp"

namespace lockstep::drafting {

enum class Section : std::uint8_t { story, input, constraints, output, other };

/// A sentence, an item of a list, or a line of a format block.
struct Sentence {
  Section section = Section::story;
  Tokens tokens;
  /// The unpasted text from its first token to its last.
  std::u32string source;

  int size() const { return static_cast<int>(tokens.size()); }
  /// Beyond either end is a token of the kind `end`.
  const Token& operator[](int at) const;
  /// The length of the first of "at most|no more than" that stands at `at`, or 0.
  int says(int at, std::string_view phrases) const;
  /// The first place in [from, to) where it says one of them.
  std::optional<int> find(std::string_view phrases, int from = 0, int to = 1 << 30) const;
  bool has(std::string_view phrases, int from = 0, int to = 1 << 30) const {
    return find(phrases, from, to).has_value();
  }
  /// The place of the bracket that closes the one at `at`, or the sentence's end.
  int closing(int at) const;
  /// Whether the word at `at` is only a possibility: "may be equal", "not necessarily distinct".
  bool hedges(int at) const;
  /// Of the tokens in [from, to), for messages.
  std::string text(int from = 0, int to = 1 << 30) const;
  bool promises() const {
    return has("guarantee*|assume*|ensured|is promised|are promised|additional constraint*");
  }
  bool specifies() const { return section == Section::input || section == Section::constraints; }
};

using Statement = std::vector<Sentence>;

/// A text with no "Input" heading is all taken to be about the input.
Statement read_statement(std::string text);

inline constexpr std::string_view query_words =
    "quer*|operation*|command*|event*|request*|instruction*";
/// What a list or a column holds, unlike the edges of a graph.
inline constexpr std::string_view item_nouns =
    "word|name|string|number|value|integer|element|point|cell";
inline constexpr std::string_view occurs_once = "at most once|only once|just once";
inline constexpr std::string_view test_words =
    "test|tests|testcase*|case|cases|dataset*|data set*|scenario*|instances|sets of input";

}  // namespace lockstep::drafting
