// The kinds of query that a statement spells out: "1 l r", "ADD x", "If t = 2, an integer x
// follows".
#include <algorithm>

#include "gen/draft/outline.hpp"

namespace lockstep::drafting {
namespace {

bool may_be_tag(const Sentence& sentence, int at) {
  const Token& token = sentence[at];
  const Token& before = sentence[at - 1];
  const bool is_quoted = before.is("\"|'") && !token.is_spaced;
  const bool opens_item = at == 0 || before.is(":|•") || (at == 2 && sentence[0].is_number());
  const bool is_announced = before.is("form|format|either|or|as|query");
  if (token.is_number()) return token.text.size() == 1 && (is_quoted || opens_item || is_announced);
  if (token.is_literal()) return opens_item || sentence[at + 1].is_name();
  if (token.is_sign()) return token.is("+|-|?|!|*|=|<|>") && (is_quoted || opens_item);
  if (is_quoted) return token.index.empty();
  const bool is_capitals =
      std::ranges::all_of(token.text, [](unsigned char c) { return std::isupper(c); });
  const bool is_keyword = token.is_word() && !token.is("if|for|let|the|and|where|here|then|all");
  return token.index.empty() && ((opens_item && is_capitals) || (at == 0 && is_keyword));
}

/// Whether what ends before `end` is set off from the text as a query's spelling is.
bool is_set_off(const Sentence& sentence, int tag, int end) {
  const Token& next = sentence[end];
  const bool has_fields = end > tag + 1;
  if (sentence[tag - 1].is("\"|'")) return next.is("\"|'");
  if (sentence[tag].is_literal() && has_fields) return !next.is_relation();
  const bool is_explained = next.is(":|—") || (next.is("-") && sentence[end + 1].is_word());
  if (sentence[tag].is_name()) return is_explained && has_fields;
  if (sentence[tag].is_word() && !has_fields)
    return is_explained && tag == 0 && std::isupper(sentence[tag].text.back());
  if (is_explained || (end == sentence.size() && tag == 0)) return has_fields || tag == 0;
  return has_fields && (next.is("(|,|.|or|means|meaning") || end == sentence.size());
}

void add_line_to(Step& option, std::vector<Field> line) {
  if (line.empty()) return;
  line[0].starts_line = true;
  std::ranges::move(line, std::back_inserter(option.fields));
}

/// The names after the first noun in [from, to): "two integers l and r", "k integers a_1, …, a_k".
std::vector<Field> announced_fields(const Sentence& sentence, int from, int to) {
  std::vector<Field> fields;
  const std::optional<int> noun =
      sentence.find("integer*|number*|string|character|letter", from, to);
  for (int at = noun.value_or(to) + 1; at < to && sentence[at].is_name();) {
    fields.push_back(take_field(sentence, at));
    if (sentence[at].is("(")) at = sentence.closing(at) + 1;
    while (sentence[at].is(",|and")) ++at;
  }
  return fields;
}

/// Where the text from `at` on turns to a further line of a query, or else the sentence's end.
int next_line_in(const Sentence& sentence, int at) {
  return sentence.find("next line|second line|following line|by a line|another line", at)
      .value_or(sentence.size());
}

/// "If t = 1, two integers l and r follow."
std::optional<Step> described_option(const Sentence& sentence) {
  const std::optional<int> condition = sentence.find("if|for|when|type", 0, 4);
  const std::optional<int> noun = sentence.find("integer*|number*|string|character|letter", 3);
  if (!condition || !noun || !sentence.has("follow*|contain*|given")) return std::nullopt;
  std::optional<int> equal = sentence.find("=|is|equals", *condition, *noun);
  if (!equal || sentence[*equal + 1].is_word()) equal = sentence.find("type", *condition, *noun);
  if (!equal || !(sentence[*equal + 1].is_number() || sentence[*equal + 1].is_literal()))
    return std::nullopt;
  const int next_line = next_line_in(sentence, *equal);
  Step option{.kind = Step::Kind::option,
              .fields = announced_fields(sentence, *noun, next_line),
              .tag = sentence[*equal + 1].text};
  add_line_to(option, announced_fields(sentence, next_line, sentence.size()));
  return option.fields.empty() ? std::nullopt : std::optional(option);
}

/// Those of one section, each with the lines that are pictured under it.
Shape options_in_section(const Statement& statement, Section section) {
  Shape options;
  bool is_in_picture = false;
  for (const Sentence& sentence : statement) {
    if (sentence.section != section) continue;
    if (const std::vector<Field> line = pictured_fields(sentence); is_in_picture && !line.empty()) {
      add_line_to(options.back(), line);
      continue;
    }
    std::ranges::move(options_in(sentence), std::back_inserter(options));
    is_in_picture = pictures_option(sentence);
  }
  return options;
}

}  // namespace

Shape options_in(const Sentence& sentence) {
  Shape options;
  int last_end = 0;
  for (int tag = 0; tag < sentence.size(); ++tag) {
    if (!may_be_tag(sentence, tag)) continue;
    Step option{.kind = Step::Kind::option, .tag = sentence[tag].text};
    int end = tag + 1;
    const bool is_quoted = sentence[tag - 1].is("\"|'");
    while ((sentence[end].is_name() || (is_quoted && sentence[end].is_word())) &&
           sentence[end].is_spaced)
      option.fields.push_back(take_field(sentence, end));
    if (!is_set_off(sentence, tag, end) || option.fields.size() > 7) continue;
    options.push_back(option);
    tag = last_end = end;
  }
  if (options.empty()) {
    const std::optional<Step> option = described_option(sentence);
    return option ? Shape{*option} : Shape();
  }
  // "1 k", followed by a line with k integers.
  if (options.size() == 1)
    add_line_to(options[0],
                announced_fields(sentence, next_line_in(sentence, last_end), sentence.size()));
  // The "POP" of `either "PUSH x" or "POP"`.
  for (int at = 0; at < sentence.size() && !options[0].fields.empty(); ++at) {
    if (sentence[at].is_literal() && sentence[at - 1].is(",|or|and|either") &&
        !sentence.has("print|output|answer") && sentence[at].text.size() > 1)
      options.push_back({.kind = Step::Kind::option, .tag = sentence[at].text});
  }
  return options;
}

bool pictures_option(const Sentence& sentence) {
  return !options_in(sentence).empty() && may_be_tag(sentence, 0) &&
         std::none_of(sentence.tokens.begin() + 1, sentence.tokens.end(),
                      [](const Token& token) { return token.is_word() || token.is_relation(); });
}

Shape options_of(const Statement& statement) {
  Shape options;
  for (const Section section : {Section::input, Section::story}) {
    for (const Step& option : options_in_section(statement, section)) {
      const auto known = std::ranges::find(options, option.tag, &Step::tag);
      if (known == options.end()) {
        options.push_back(option);
      } else if (known->fields.empty()) {
        *known = option;
      }
    }
    // Among numbered queries, a word is only the start of an explanation.
    const auto is_numbered = [](const Step& option) { return std::isdigit(option.tag[0]) != 0; };
    if (std::ranges::count_if(options, is_numbered) > 1)
      std::erase_if(options, std::not_fn(is_numbered));
    // Without fields, they are more likely the kinds of cell in a grid.
    const auto is_bare = [](const Step& option) { return option.fields.empty(); };
    if (options.size() > 1 && !std::ranges::all_of(options, is_bare)) return options;
  }
  return {};
}

}  // namespace lockstep::drafting
