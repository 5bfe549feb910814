#include "gen/language/scanner.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep::gen {
namespace {

bool starts_word(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

bool continues_word(char c) { return starts_word(c) || (c >= '0' && c <= '9'); }

/// The first position outside quotes at which `stop` says so, or the size.
template <class Stop>
std::size_t find_unquoted(std::string_view text, Stop stop) {
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && stop(text[i])) {
      return i;
    }
  }
  return text.size();
}

std::string_view advice_on(std::string_view rest) {
  using Advice = std::pair<std::string_view, std::string_view>;
  static constexpr auto slips = std::to_array<Advice>({
      {"^", "; there is no power operator, so write 10^5 as 1e5"},
      {"**", "; there is no power operator, so write 10**5 as 1e5"},
      {"&&", "; write `and`"},
      {"||", "; write `or`"},
      {"!", "; write `not`"},
      {"..", "; an interval is written [1, 9]"},
      {"//", "; a comment starts with #"},
      {"=", "; to compare, write `==`"},
      {"'", "; use plain double quotes"},
      {"\u201c", "; use plain double quotes"},
      {"\u201d", "; use plain double quotes"},
      {"\u2264", "; write `<=`"},
  });
  for (const auto& [start, advice] : slips) {
    if (rest.starts_with(start)) return advice;
  }
  return "";
}

}  // namespace

bool is_keyword(std::string_view word) {
  static constexpr auto keywords = std::to_array<std::string_view>(
      {"repeat",      "case",    "let", "then", "where", "require", "as",     "until",
       "and",         "or",      "not", "tree", "graph", "list",    "string", "real",
       "permutation", "parents", "min", "max",  "abs",   "len",     "sum",    "distinct"});
  return std::ranges::find(keywords, word) != keywords.end();
}

Scanner::Scanner(const Format& format) : format_(format) {
  for (std::string_view line : split_lines(format.text)) {
    line = line.substr(0, find_unquoted(line, [](char c) { return c == '#'; }));
    const std::string_view code = trimmed(line);
    if (code.empty()) continue;
    int indent = 0;
    for (const char c : line.substr(0, code.data() - line.data())) {
      indent += c == '\t' ? 8 - indent % 8 : 1;
    }
    const std::size_t begin = code.data() - format.text.data();
    lines_.push_back({begin, begin + code.size(), indent});
  }
  if (lines_.empty()) reject_at(0, "the format is empty; describe the input, as in `n:[1, 100]`");
  position_ = lines_[0].begin;
}

void Scanner::next_line() {
  if (!at_line_end()) reject_unexpected("the end of the line");
  if (++line_ < lines_.size()) position_ = lines_[line_].begin;
}

std::string_view Scanner::rest() {
  if (line_ >= lines_.size()) return {};
  const std::string_view text = format_.text;
  while (position_ < lines_[line_].end && (text[position_] == ' ' || text[position_] == '\t')) {
    ++position_;
  }
  return text.substr(position_, lines_[line_].end - position_);
}

std::size_t Scanner::offset() {
  rest();
  return position_;
}

std::string Scanner::text_since(std::size_t offset) const {
  return std::string(trimmed(std::string_view(format_.text).substr(offset, position_ - offset)));
}

bool Scanner::accept(std::string_view punctuation) {
  if (!rest().starts_with(punctuation)) return false;
  position_ += punctuation.size();
  return true;
}

void Scanner::expect(std::string_view punctuation) {
  if (!accept(punctuation)) reject_unexpected(fmt::format("`{}`", punctuation));
}

std::optional<Expr::Op> Scanner::accept_operator(
    std::initializer_list<std::pair<std::string_view, Expr::Op>> known) {
  for (const auto& [spelling, op] : known) {
    if (accept(spelling)) return op;
  }
  return std::nullopt;
}

std::string_view Scanner::peek_word() {
  const std::string_view text = rest();
  if (text.empty() || !starts_word(text[0])) return {};
  return text.substr(0, std::ranges::find_if_not(text, continues_word) - text.begin());
}

bool Scanner::accept_word(std::string_view word) { return peek_word() == word && accept(word); }

bool Scanner::accept_call(std::string_view word) {
  const std::size_t start = offset();
  if (accept_word(word) && accept("(")) return true;
  rewind(start);
  return false;
}

std::string Scanner::take_name() {
  const std::string_view word = peek_word();
  if (word.empty()) reject_unexpected("a name");
  if (is_keyword(word)) reject(fmt::format("`{}` is a keyword, so it cannot be a name", word));
  position_ += word.size();
  return std::string(word);
}

std::optional<std::string> Scanner::accept_quoted() {
  const std::string_view text = rest();
  if (!text.starts_with('"')) return std::nullopt;
  std::string content;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') {
      position_ += i + 1;
      return content;
    }
    if (text.substr(i, 2) == "\\\"" || text.substr(i, 2) == "\\\\") ++i;
    content += text[i];
  }
  reject("this quote is never closed");
}

std::string Scanner::take_token() {
  const std::size_t start = offset();
  if (auto quoted = accept_quoted()) {
    if (quoted->empty() || quoted->find_first_of(" \t") != std::string::npos) {
      reject_at(start, "a token cannot be empty or hold a space; quote each word on its own");
    }
    return *quoted;
  }
  const std::string_view token = rest().substr(0, rest().find_first_of(" \t,}"));
  if (token.empty()) reject_unexpected("a token");
  position_ += token.size();
  return std::string(token);
}

bool Scanner::bracket_holds_comma() {
  const std::string_view text = rest();
  int depth = 0;
  const std::size_t stop = find_unquoted(text, [&](char c) {
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    return depth == 0 || (depth == 1 && c == ',');
  });
  return depth == 1 && stop < text.size();
}

bool Scanner::only_requirements_follow() const {
  return std::all_of(lines_.begin() + line_, lines_.end(), [&](const Line& line) {
    const std::string_view code = std::string_view(format_.text).substr(line.begin);
    return code.starts_with("require ") || code.starts_with("require(");
  });
}

bool Scanner::is_assigned(std::string_view name) const {
  for (const Line& line : lines_) {
    const auto code = std::string_view(format_.text).substr(line.begin, line.end - line.begin);
    for (auto at = code.find(name, code.find("then")); at != std::string_view::npos;
         at = code.find(name, at + 1)) {
      const std::string_view after = trimmed(code.substr(at + name.size()));
      if (after.find('=') < 2 && (at == 0 || !continues_word(code[at - 1]))) return true;
    }
  }
  return false;
}

void Scanner::reject_at(std::size_t offset, std::string_view cause) const {
  throw Error(format_.message_at(offset, cause));
}

void Scanner::reject_unexpected(std::string_view what) {
  if (at_line_end()) reject(fmt::format("expected {}, but the line ends", what));
  const std::string_view found = rest().substr(0, rest().find_first_of(" \t"));
  reject(fmt::format("expected {}, found `{}`{}", what, shortened(found), advice_on(found)));
}

}  // namespace lockstep::gen
