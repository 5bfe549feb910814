// "S consists of lowercase English letters", "c is . or #", "t ∈ {1, 2}".
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gen/draft/claim.hpp"
#include "gen/draft/spelling.hpp"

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
    if (!is_member) break;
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
    const bool is_range = sentence[at - 2].is("between") || sentence[at - 1].is("between");
    if ((sentence[at - 1].is(enumerators) || sentence[at - 1].is("{|:|=|(")) && !is_range)
      std::ranges::copy(enumeration_at(sentence, at), std::back_inserter(members));
  }
  return members;
}

std::string letters_in(const Sentence& sentence) {
  std::string letters;
  for (int at = 0; at < sentence.size(); ++at) {
    const std::string& from = sentence[at].text;
    const std::string& to = sentence[at + 2].text;
    const bool are_alike =
        from.size() == 1 && to.size() == 1 && std::isalnum(from[0]) && from < to &&
        to[0] - from[0] < 26 &&
        (std::isalpha(from[0]) || sentence[at].is_literal() || sentence.has("digits"));
    if (are_alike && sentence[at + 1].is("to|-|through|…"))
      letters += letters_between(from[0], to[0]);
  }
  const bool has_range = !letters.empty();
  const bool is_lower = sentence.has("lowercase|lower case|small|lower and|lower or");
  const bool is_upper = sentence.has("uppercase|upper case|capital*|upper and|upper or");
  const bool is_either =
      !is_lower && !is_upper && sentence.has("english letters|latin letters|alphanumeric");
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

void read_set(const Topic& topic) {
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
        topic.add({.kind = Claim::Kind::values, .place = place, .text = spelled_set(members)});
    }
  }
}

bool may_be_character(const Token& token) {
  return token.is_literal() || (token.is_name() && token.index.empty());
}

/// Where the last "S and G" before `at` starts.
int start_of_subject(const Sentence& sentence, int at) {
  while (at > 0 && !may_be_character(sentence[at])) --at;
  for (int back = at - 1; may_be_character(sentence[back]) || sentence[back].is(",|and"); --back)
    at = back;
  return at;
}

/// "exactly one S", "at least one #".
void read_counts(const Topic& topic, Place place) {
  const Sentence& sentence = topic.sentence;
  const Field& field = topic[place];
  const std::optional<int> phrase =
      sentence.find("exactly one|exactly once|only one|exactly 1|at least one|at least once");
  if (!phrase || field.is_list) return;
  const int first = sentence.has("once") ? start_of_subject(sentence, *phrase) : *phrase;
  const std::vector<int> loops = loops_around(topic.shape, place.step);
  const bool is_grid = !loops.empty() && loops.back() == place.step - 1 && loops.back() > 0 &&
                       topic.shape[place.step + 1].closes();
  std::set<std::string> counted;
  const char* relation = sentence[*phrase].is("at") ? ">=" : "==";
  for (int at = first; at < sentence.size(); ++at) {
    const Token& token = sentence[at];
    if (token.is("exactly|least")) relation = token.is("least") ? ">=" : "==";
    const bool is_character =
        may_be_character(token) || (token.is_number() && !sentence[at - 1].is("exactly"));
    const auto has_it = [&](std::string_view seen) { return seen.find(token.text) != seen.npos; };
    if (!is_character || token.text.size() > 1 || std::ranges::none_of(field.seen, has_it))
      continue;
    if (!counted.insert(token.text).second) continue;
    topic.add({.kind = Claim::Kind::require,
               .place = {place.step + is_grid, 0},
               .text = fmt::format("count({}, {}) {} 1", field.name, quoted_token(token.text),
                                   relation)});
  }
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
      const Topic topic{sentence, shape, claims};
      const bool names_it = std::ranges::any_of(sentence.tokens, [&](const Token& token) {
        return token.is_name() && token.text == field.letter;
      });
      const Places subjects = topic.subjects_before(sentence.size() - 1, &Field::is_text);
      if (!names_it && sentence.specifies() && std::ranges::count(subjects, place) == 0) continue;
      if (sentence.specifies() && !sentence.has("quer*|operation*|type")) read_counts(topic, place);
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
    claims.push_back({.kind = Claim::Kind::alphabet,
                      .place = place,
                      .text = spelled_alphabet(letters),
                      .source = source});
  }
}

}  // namespace

void read_alphabets(const Statement& statement, const Shape& shape, Claims& claims) {
  for (const Sentence& sentence : statement) {
    if (sentence.specifies()) read_set({sentence, shape, claims});
  }
  for (const Place place : all_places(shape)) {
    if (field_at(shape, place).is_text()) read_alphabet(statement, shape, place, claims);
  }
}

}  // namespace lockstep::drafting
