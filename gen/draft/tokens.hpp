#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::drafting {

/// Holds every 64-bit integer exactly, and also 0.5 and 10^100.
using Number = long double;

struct Token {
  enum class Kind : std::uint8_t {
    end,
    word,
    name,  ///< Of a variable.
    number,
    literal,  ///< A quoted word or character.
    sign,
  };

  Kind kind = Kind::end;
  std::string text;
  /// A word in lower case, or the text of a sign or a number. Empty for a name or a literal.
  std::string key;
  /// A name's subscript: "i", "1,W", "N-1".
  std::string index;
  Number value = 0;
  bool is_spaced = false;
  int line_breaks_before = 0;
  /// The tokens of one formula share a number. It is 0 outside formulas.
  int formula = 0;
  /// Where it starts and ends in the unpasted text.
  std::size_t offset = 0;
  std::size_t end = 0;

  bool is_word() const { return kind == Kind::word; }
  bool is_name() const { return kind == Kind::name; }
  bool is_number() const { return kind == Kind::number; }
  bool is_literal() const { return kind == Kind::literal; }
  bool is_sign() const { return kind == Kind::sign; }
  /// Whether its key is among "a|b|c". A final * there stands for any ending.
  bool is(std::string_view keys) const;
  /// Or a verb, such as "denotes".
  bool is_plural() const { return is_word() && key.size() > 3 && key.ends_with('s'); }
  bool is_relation() const { return is("≤|<|≥|>|≠|="); }
  /// The value of "3" or "three".
  std::optional<int> small_number() const;
  /// The value of "third".
  std::optional<int> ordinal() const;
};

using Tokens = std::vector<Token>;

Tokens tokenize(std::u32string_view text);

/// Finds the variables among the words, and restores the scripts that pasting flattened: "ai" is
/// a_i, and "105" is 10^5 in a text that has no other powers.
void recognize_names_and_powers(Tokens& tokens);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string lower_case(std::string text);

}  // namespace lockstep::drafting
