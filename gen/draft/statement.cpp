#include "gen/draft/statement.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>

#include "gen/draft/paste.hpp"

namespace lockstep::drafting {
namespace {

constexpr int max_sentence_tokens = 300;

constexpr auto headings = std::to_array<std::pair<std::string_view, Section>>({
    {"sample*|example*|note|notes|explanation|scoring|subtask*|hint*|partial", Section::other},
    {"input|the input", Section::input},
    {"constraint*|limits|restrictions|bounds", Section::constraints},
    {"output|the output", Section::output},
    {"problem statement|statement|description|task", Section::story},
});

/// The section that a line opens, and how many of its tokens say so.
std::optional<std::pair<Section, int>> heading_of(const Sentence& line) {
  int at = 0;
  while (line[at].text == "#" || line[at].is("*|=|-")) ++at;
  for (const auto& [words, section] : headings) {
    const int length = line.says(at, words);
    if (length == 0 || !std::isupper(line[at].text[0])) continue;
    int end = at + length;
    while (line[end].is("format|specification*|data|description|input*|output*|and|copy|score|/") ||
           line[end].is_number() || line[end].text == "#")
      ++end;
    const bool is_remark = line[at].is("note") && line.size() > end + 1;
    if (!is_remark && (end == line.size() || line[end].is(":"))) return {{section, end + 1}};
  }
  return std::nullopt;
}

bool is_prose(const Token& token) { return token.is_word() && token.text.size() > 1; }

/// Whether a line break is only where a page was full.
bool wraps(const Sentence& before, const Sentence& line) {
  const Token& last = before[before.size() - 1];
  const Token& first = line[0];
  if (first.line_breaks_before > 1 || last.is(":") || first.is("•|⋮")) return false;
  // The rest of "n - 1", or else an item of a list.
  if (first.is("-|*") && line[1].is_spaced)
    return last.is_name() && line[1].is_number() && line[1].formula == first.formula &&
           before.section != Section::constraints && !line[2].is_relation() && !line[2].is_name();
  const auto count = [&](std::string_view key) {
    return std::ranges::count(before.tokens, key, &Token::key);
  };
  if (count("(") > count(")") || last.is(",|≤|<|*|+|-|—") || first.is("≤|<|,|)|.|—")) return true;
  if (last.is(";") || first.is("\"")) return is_prose(last);
  if (is_prose(first)) return std::islower(first.text[0]) && !line[1].is("⋮");
  if (is_prose(last)) return !last.is("format*|copy") && std::islower(last.text[0]);
  return before.section != Section::constraints && std::ranges::any_of(before.tokens, is_prose) &&
         (first.is("(") || (!last.is(")") && is_prose(line[1])));
}

std::vector<Sentence> lines_of(Tokens tokens) {
  std::vector<Sentence> lines;
  for (Token& token : tokens) {
    if (lines.empty() || token.line_breaks_before > 0) lines.emplace_back();
    lines.back().tokens.push_back(std::move(token));
  }
  return lines;
}

/// Whether the token at `at` is a full stop, and not that of "i.e." or of "1." in a list.
bool ends_sentence(const Sentence& line, int at) {
  if (!line[at].is(".") || (at + 1 < line.size() && !line[at + 1].is_spaced)) return false;
  return !(line[at - 2].is(".") && !line[at - 1].is_spaced) && !(at == 1 && line[0].is_number());
}

}  // namespace

const Token& Sentence::operator[](int at) const {
  static const Token none;
  return at >= 0 && at < size() ? tokens[at] : none;
}

int Sentence::says(int at, std::string_view phrases) const {
  const std::string& key = (*this)[at].key;
  for (std::size_t start = 0; start < phrases.size() && !key.empty();) {
    const std::size_t stop = std::min(phrases.find('|', start), phrases.size());
    if (phrases[start] == key[0]) {
      const auto words = split(phrases.substr(start, stop - start), ' ');
      int length = 0;
      while (length < std::ssize(words) && (*this)[at + length].is(words[length])) ++length;
      if (length == std::ssize(words)) return length;
    }
    start = stop + 1;
  }
  return 0;
}

std::optional<int> Sentence::find(std::string_view phrases, int from, int to) const {
  for (int at = std::max(from, 0); at < std::min(to, size()); ++at) {
    if (says(at, phrases) > 0) return at;
  }
  return std::nullopt;
}

int Sentence::closing(int at) const {
  for (int depth = 0; at < size(); ++at) {
    depth += tokens[at].is("(|[|{") - tokens[at].is(")|]|}");
    if (depth == 0) break;
  }
  return at;
}

bool Sentence::hedges(int at) const {
  return has("necessarily|may|might|can|need not|not guaranteed", at - 5, at) &&
         !has("assume", at - 5, at);
}

std::string Sentence::text(int from, int to) const {
  const std::size_t start = tokens[from].offset;
  std::u32string part =
      source.substr(start - tokens[0].offset, tokens[std::min(to, size()) - 1].end - start);
  std::erase(part, formula_mark);
  std::ranges::replace(part, '\n', ' ');
  return utf8::utf32to8(part);
}

Statement read_statement(std::string text) {
  const std::u32string source = unpasted(std::move(text));
  Tokens tokens = tokenize(source);
  recognize_names_and_powers(tokens);
  Statement sentences;
  Section section = Section::story;
  bool is_open = false;
  bool has_input = false;
  for (const Sentence& line : lines_of(std::move(tokens))) {
    int at = 0;
    // A sample's own "Input" and a header's "Input: standard input" open nothing.
    if (const auto heading = heading_of(line); heading && !line.has("standard|stdin|stdout|txt")) {
      const bool is_of_sample = section == Section::other && has_input;
      if (!is_of_sample || heading->first == Section::constraints) section = heading->first;
      has_input |= section == Section::input;
      at = heading->second;
      is_open = false;
    }
    is_open = is_open && wraps(sentences.back(), line);
    if (!is_open && line[at].is("•|-|*") && line[at + 1].is_spaced && line.size() > 2) ++at;
    for (; at < line.size(); ++at) {
      if (!is_open) sentences.push_back({.section = section});
      sentences.back().tokens.push_back(line[at]);
      is_open = !ends_sentence(line, at) && sentences.back().size() < max_sentence_tokens;
    }
  }
  for (Sentence& sentence : sentences) {
    sentence.source =
        source.substr(sentence[0].offset, sentence.tokens.back().end - sentence[0].offset);
    if (!has_input && sentence.section == Section::story) sentence.section = Section::input;
  }
  return sentences;
}

}  // namespace lockstep::drafting
