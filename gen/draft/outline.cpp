#include "gen/draft/outline.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lockstep::drafting {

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
