// "S consists of lowercase English letters", "c is . or #", "t ∈ {1, 2}".
#include <algorithm>
#include <array>

#include "gen/draft/spelling.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view enumerators =
    "of|is|are|either|character*|letter*|symbol*|digits|be|only|contain*";

std::string letters_between(unsigned char first, unsigned char last) {
  std::string letters;
  for (int c = first; c <= last; ++c) letters += static_cast<char>(c);
  return letters;
}

/// "A, B, and C", "0 or 1" or "{-1, 1}", if that starts at `at`.
std::vector<std::string> enumeration_at(const Sentence& sentence, int at) {
  std::vector<std::string> members;
  for (bool goes_on = true; goes_on;) {
    const bool is_negative = sentence[at].is("-") && sentence[at + 1].is_number();
    const Token& token = sentence[at += is_negative];
    const bool is_capitalised = token.is_word() && std::isupper(token.text[0]);
    const bool is_member = token.is_literal() || is_capitalised || token.is_number() ||
                           (token.text.size() == 1 && token.index.empty() && !token.is(",|\""));
    const bool is_article = token.is("a") && sentence[at + 1].is_word();
    if (!is_member || is_article) break;
    members.push_back((is_negative ? "-" : "") + token.text);
    at += 1 + sentence[at + 1].is("s");
    if (sentence[at].is("(") && sentence[at + 1].is_word()) at = sentence.closing(at) + 1;
    goes_on = sentence[at].is(",|and|or");
    for (int joints = 0; joints < 3 && sentence[at].is(",|and|or|/"); ++joints) ++at;
    if (sentence[at].is_relation() || sentence[at].is("…|to")) return {};
  }
  return members.size() > 1 ? members : std::vector<std::string>();
}

/// The members of its enumerations, and all that it quotes.
std::vector<std::string> members_in(const Sentence& sentence) {
  std::vector<std::string> members;
  for (int at = 0; at < sentence.size(); ++at) {
    if (sentence[at].is_literal()) members.push_back(sentence[at].text);
    if (const char named = named_character(sentence, at)) members.emplace_back(1, named);
    const bool is_range = sentence[at - 2].is("between") || sentence[at - 1].is("between");
    if ((sentence[at - 1].is(enumerators) || sentence[at - 1].is("{|:|=|(")) && !is_range)
      std::ranges::copy(enumeration_at(sentence, at), std::back_inserter(members));
  }
  return members;
}

/// Whether it names a whole class of letters, as "an uppercase 'O'" does not.
bool names_class(const Sentence& sentence, std::string_view phrases) {
  for (int at = 0; at < sentence.size(); ++at) {
    int end = at + sentence.says(at, phrases);
    if (end == at) continue;
    while (sentence[end].is("english|latin|letter*|character*")) ++end;
    if (!sentence[end].is_literal() || !std::isalpha(sentence[end].text[0])) return true;
  }
  return false;
}

/// "a to f", "'0'-'7'", or "characters from "NESW"". The l and r of "from l to r" are no letters.
std::string spans_in(const Sentence& sentence) {
  std::string letters;
  for (int at = 0; at < sentence.size(); ++at) {
    const std::string& from = sentence[at].text;
    const std::string& to = sentence[at + 2].text;
    const bool is_announced = sentence.has("letter*|character*|symbol*|alphabet", at - 5, at);
    const bool is_spelled = sentence[at].is_literal() && from.size() > 1 &&
                            sentence[at - 1].is("from|of|in|among|alphabet|set|string");
    if (is_announced && is_spelled) letters += from;
    const bool are_alike =
        from.size() == 1 && to.size() == 1 && std::isalnum(from[0]) && from < to &&
        to[0] - from[0] < 26 &&
        (sentence[at].is_literal() ||
         (std::isalpha(from[0]) ? is_announced || lower_case(to) == "z" : sentence.has("digits")));
    if (are_alike && sentence[at + 1].is("to|-|through|…"))
      letters += letters_between(from[0], to[0]);
  }
  return letters;
}

std::string letters_in(const Sentence& sentence) {
  std::string letters = spans_in(sentence);
  const bool has_range = !letters.empty();
  const bool is_lower = names_class(sentence, "lowercase|lower case|small|lower and|lower or");
  const bool is_upper = names_class(sentence, "uppercase|upper case|capital*|upper and|upper or");
  const bool is_either =
      !is_lower && !is_upper && names_class(sentence, "english letters|latin letters|alphanumeric");
  if (!has_range && (is_lower || is_either)) letters += letters_between('a', 'z');
  if (!has_range && (is_upper || is_either)) letters += letters_between('A', 'Z');
  if (sentence.has("binary|zeros and ones|zeroes and ones|bits")) letters += "01";
  if (sentence.has("bracket*|parenthes*")) letters += "()";
  std::string listed;
  for (const std::string& member : members_in(sentence)) {
    if (member.size() == 1) listed += member;
  }
  const bool lists_digits = listed.find_first_of("0123456789") != std::string::npos;
  if (!has_range && !lists_digits && sentence.has("digits|digit|alphanumeric") &&
      !sentence.has("after the") && letters != "01")
    letters += letters_between('0', '9');
  // "lowercase letters a, b and c" are just those.
  return listed.size() > 1 &&
                 std::ranges::all_of(listed,
                                     [&](char c) { return letters.find(c) != letters.npos; }) &&
                 !has_range
             ? listed
             : letters + listed;
}

bool covers(const std::string& letters, const Field& field) {
  return !letters.empty() && std::ranges::all_of(field.seen, [&](std::string_view token) {
    return token.find_first_not_of(letters) == token.npos;
  });
}

/// A grid's characters are often explained one to a sentence, so sentences add up until they cover
/// the samples. The story is asked last.
void read_alphabet(const Statement& statement, const Shape& shape, Place place, Claims& claims) {
  const Field& field = field_at(shape, place);
  std::string letters;
  std::vector<const Sentence*> sources;
  for (const Section section : {Section::constraints, Section::input, Section::story}) {
    for (const Sentence& sentence : statement) {
      if (sentence.section != section) continue;
      if (sentence.specifies() && !Topic{sentence, shape, claims}.is_about_string(place)) continue;
      const std::string own = letters_in(sentence);
      const bool is_met = std::ranges::any_of(field.seen, [&](std::string_view token) {
        return token.find_first_of(own) != token.npos;
      });
      const bool explains_one = own.size() == 1 && !letters.empty() && letters.size() < 10 &&
                                sources.back()->section == section;
      if (own.empty() ||
          (!explains_one && (covers(letters, field) || (!is_met && !field.seen.empty()))))
        continue;
      letters += own;
      sources.push_back(&sentence);
    }
  }
  for (const Sentence* source : sources) {
    claims.push_back(
        {.kind = Claim::Kind::alphabet,
         .place = place,
         .text = spelled_alphabet(letters),
         .source = source,
         .at = source->find("consist*|contain*|letter*|character*|digit*|binary").value_or(0)});
  }
}

}  // namespace

void read_sets(const Topic& topic) {
  const Sentence& sentence = topic.sentence;
  for (int at = 1; at < sentence.size(); ++at) {
    const bool is_set = sentence[at - 1].is("{") && sentence.has("∈|in|of", at - 2, at);
    if (!is_set && !sentence[at - 1].is("is|are|either|of|be|=|words|strings")) continue;
    const std::vector<std::string> members = enumeration_at(sentence, at);
    const int end = at + 2 * static_cast<int>(members.size()) + 2;
    if (members.empty() ||
        !(is_set || sentence.has("or", at, end) || sentence.has("one of", at - 2, at)))
      continue;
    const bool has_words = std::ranges::any_of(members, [](const std::string& member) {
      return member.find_first_not_of("-0123456789") != std::string::npos;
    });
    const auto suits = [&](const Field& field) { return field.is_text() || !has_words; };
    for (const Place place : topic.subjects_before(at, suits)) {
      const Field& field = topic[place];
      if (field.characters && field.characters != Term::number(1)) continue;
      if (std::ranges::all_of(field.seen, [&](std::string_view token) {
            return std::ranges::count(members, token) > 0;
          }))
        topic.moved_to(at).add(
            {.kind = Claim::Kind::values, .place = place, .text = spelled_set(members)});
    }
  }
}

char named_character(const Sentence& sentence, int at) {
  constexpr auto names = std::to_array<std::pair<std::string_view, char>>({
      {"asterisk*", '*'},
      {"question mark*", '?'},
      {"underscore*", '_'},
      {"hyphen*|dashes|minus sign*", '-'},
      {"plus sign*", '+'},
      {"dots|periods", '.'},
  });
  for (const auto& [name, character] : names) {
    if (sentence.says(at, name) > 0) return character;
  }
  return 0;
}

void read_alphabets(const Statement& statement, const Shape& shape, Claims& claims) {
  for (const Place place : places_where(shape, &Field::is_text))
    read_alphabet(statement, shape, place, claims);
}

}  // namespace lockstep::drafting
