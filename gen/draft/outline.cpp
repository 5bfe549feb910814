#include "gen/draft/outline.hpp"

#include <algorithm>

#include "base/text.hpp"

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

/// "If t = 1, two integers l and r follow."
std::optional<Step> described_option(const Sentence& sentence) {
  const std::optional<int> condition = sentence.find("if|for|when|type", 0, 4);
  const std::optional<int> noun = sentence.find("integer*|number*|string|character|letter", 3);
  if (!condition || !noun || !sentence.has("follow*|contain*|given")) return std::nullopt;
  const std::optional<int> equal = sentence.find("=|is|equals|type", *condition, *noun);
  if (!equal || !(sentence[*equal + 1].is_number() || sentence[*equal + 1].is_literal()))
    return std::nullopt;
  Step option{.kind = Step::Kind::option, .tag = sentence[*equal + 1].text};
  for (int at = *noun + 1; sentence[at].is_name();) {
    option.fields.push_back(take_field(sentence, at));
    while (sentence[at].is(",|and")) ++at;
  }
  return option.fields.empty() ? std::nullopt : std::optional(option);
}

Shape options_of(const Statement& statement) {
  Shape options;
  for (const Section section : {Section::input, Section::story}) {
    for (const Sentence& sentence : statement) {
      if (sentence.section != section) continue;
      for (const Step& option : options_in(sentence)) {
        const auto known = std::ranges::find(options, option.tag, &Step::tag);
        if (known == options.end()) {
          options.push_back(option);
        } else if (known->fields.empty()) {
          *known = option;
        }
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

}  // namespace

Extent extent_between(std::string_view first, std::string_view last) {
  auto from = split(first, ',');
  auto to = split(last, ',');
  if (first.size() == 2 && last.size() == 2 && first[1] == '1') {
    from = {first.substr(0, 1), first.substr(1)};
    to = {last.substr(0, 1), last.substr(1)};
  }
  const auto [one, other] = std::ranges::mismatch(from, to);
  if (one == from.end() || other == to.end()) return {};
  const std::optional<std::int64_t> start = parse_integer(*one);
  const std::optional<Term> end = parse_term(*other);
  if (!start || !end) return {};
  return {.first = static_cast<Number>(*start), .count = end->plus(1 - *start)};
}

Field take_field(const Sentence& sentence, int& at) {
  const Token& first = sentence[at++];
  Field field{.letter = first.text, .index = first.index, .offset = first.offset};
  int last = at - 1;
  bool has_ellipsis = false;
  for (int next = at; sentence[next].is(",|…|and") ||
                      (sentence[next].text == first.text && !sentence[next].index.empty());
       ++next) {
    has_ellipsis |= sentence[next].is("…");
    if (!sentence[next].is_name()) continue;
    last = next;
    if (has_ellipsis) break;
  }
  if (has_ellipsis && last >= at) {
    const Extent extent = extent_between(first.index, sentence[last].index);
    field.is_list = true;
    field.length = extent.count;
    field.first_index = extent.first;
    field.index.clear();
    at = last + 1;
  }
  // Of x_{i,1}, only the 1 tells it from other fields.
  std::string own;
  for (const std::string_view part : split(field.index, ',')) {
    if (part.find_first_of("ij") != 0) own += part;
  }
  field.index = own;
  return field;
}

Shape options_in(const Sentence& sentence) {
  Shape options;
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
    tag = end;
  }
  if (options.empty()) {
    const std::optional<Step> option = described_option(sentence);
    return option ? Shape{*option} : Shape();
  }
  // The "POP" of `either "PUSH x" or "POP"`.
  for (int at = 0; at < sentence.size() && !options[0].fields.empty(); ++at) {
    if (sentence[at].is_literal() && sentence[at - 1].is(",|or|and|either") &&
        !sentence.has("print|output|answer") && sentence[at].text.size() > 1)
      options.push_back({.kind = Step::Kind::option, .tag = sentence[at].text});
  }
  return options;
}

std::vector<Outline> outlines_of(const Statement& statement) {
  Outline prose = read_prose(statement);
  prose.options = options_of(statement);
  Outline block = prose;
  block.steps = read_format_block(statement);
  std::vector<Outline> outlines = {block, prose};
  std::erase_if(outlines, [](const Outline& outline) { return outline.steps.empty(); });
  return outlines;
}

}  // namespace lockstep::drafting
