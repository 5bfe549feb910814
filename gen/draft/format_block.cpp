// A picture of the input:
//   N M
//   A_1 A_2 … A_N
//   u_1 v_1
//   ⋮
//   u_M v_M
#include <algorithm>

#include "gen/draft/outline.hpp"

namespace lockstep::drafting {
namespace {

struct PictureRow {
  /// None for a row of dots.
  std::vector<Field> fields;
  std::string first_index;

  bool is_like(const PictureRow& other) const {
    return !first_index.empty() && !other.first_index.empty() && !fields.empty() &&
           !other.fields.empty() && fields[0].letter == other.fields[0].letter;
  }
};

std::optional<PictureRow> picture_row(const Sentence& sentence) {
  PictureRow row{.first_index = sentence[0].index};
  for (int at = 0; at < sentence.size();) {
    const Token& token = sentence[at];
    if (token.is_name() || (token.is_word() && token.text.size() <= 2 && !token.is("or"))) {
      row.fields.push_back(take_field(sentence, at));
    } else if (token.is("…|⋮|:|.|\"") || token.text == ".") {
      ++at;
    } else {
      return std::nullopt;
    }
  }
  return row;
}

/// The fields of the last of several rows, less the subscript that counts the rows.
std::vector<Field> repeated_fields(const PictureRow& first, const PictureRow& last) {
  std::vector<Field> fields = last.fields;
  for (std::size_t each = 0; each < fields.size(); ++each) {
    const std::string& other = first.fields[std::min(each, first.fields.size() - 1)].index;
    std::string& index = fields[each].index;
    const bool shares_end = index.size() > 1 && other.size() > 1 && index.back() == other.back();
    const bool has_namesake = std::ranges::count(fields, fields[each].letter, &Field::letter) > 1;
    index = !has_namesake ? "" : shares_end ? index.substr(index.size() - 1) : index.substr(0, 1);
  }
  return fields;
}

void add_rows(const std::vector<PictureRow>& rows, Shape& steps) {
  for (std::size_t first = 0; first < rows.size(); ++first) {
    if (rows[first].fields.empty()) continue;
    const auto is_dots = [](const PictureRow& row) { return row.fields.empty(); };
    const auto is_like = [&](const PictureRow& row) { return row.is_like(rows[first]); };
    const auto dots = std::find_if(rows.begin() + first, rows.end(), is_dots);
    const auto last = std::find_if_not(dots, rows.end(), is_dots);
    if (last == rows.end() || !is_like(*last)) {
      steps.push_back(Step::line(rows[first].fields));
      continue;
    }
    // A round has the lines up to the next that is like the first.
    const auto second = std::find_if(rows.begin() + first + 1, dots, is_like);
    const auto lines = std::min(second - (rows.begin() + first), rows.end() - last);
    const Extent extent = extent_between(rows[first].first_index, last->first_index);
    steps.push_back(Step::open(extent.count));
    steps.back().first_index = extent.first;
    // "query_1" and "case_1" stand for what is described further on.
    if (last->fields.size() > 1 || last->fields[0].letter.size() < 4) {
      for (int line = 0; line < lines; ++line)
        steps.push_back(Step::line(repeated_fields(rows[first + line], last[line])));
      steps.push_back(Step::close());
    }
    first = last - rows.begin() + lines - 1;
  }
}

}  // namespace

std::vector<Field> pictured_fields(const Sentence& sentence) {
  return picture_row(sentence).value_or(PictureRow()).fields;
}

Shape read_format_block(const Statement& statement) {
  Shape steps;
  std::vector<PictureRow> rows;
  bool is_in_option = false;
  for (const Sentence& sentence : statement) {
    const bool is_input = sentence.section == Section::input;
    if (const auto row = is_input ? picture_row(sentence) : std::nullopt) {
      if (!is_in_option) rows.push_back(*row);
      continue;
    }
    add_rows(std::exchange(rows, {}), steps);
    is_in_option = pictures_option(sentence);
  }
  add_rows(rows, steps);
  return steps;
}

}  // namespace lockstep::drafting
