#include "gen/draft/tokens.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>

#include "gen/draft/paste.hpp"

namespace lockstep::drafting {
namespace {

class Tokenizer {
 public:
  explicit Tokenizer(std::u32string_view text) : text_(text) {}

  Tokens run() {
    while (at_ < text_.size()) {
      if (skip_layout()) continue;
      next_.offset = at_;
      next_.formula = is_in_formula_ ? formulas_ : 0;
      if (is_letter(peek())) {
        take_word();
      } else if (is_digit(peek())) {
        take_number();
      } else if (!take_literal()) {
        take_sign();
      }
      next_.end = at_;
      tokens_.push_back(std::exchange(next_, {}));
    }
    return std::move(tokens_);
  }

 private:
  char32_t peek(std::ptrdiff_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : U'\n';
  }
  std::string take(std::size_t length) {
    const std::u32string part(text_.substr(at_, length));
    at_ += part.size();
    return utf8::utf32to8(part);
  }
  std::size_t run_of(bool (*belongs)(char32_t), std::size_t from = 0) const {
    std::size_t length = 0;
    while (belongs(peek(from + length))) ++length;
    return length;
  }

  bool skip_layout() {
    const char32_t c = peek();
    // The hyphen of "space-separated", but not the minus of "n-m".
    const bool is_hyphen = c == '-' && !is_in_formula_ && is_letter(peek(1)) &&
                           ((is_letter(peek(-1)) && is_letter(peek(-2))) ||
                            (is_letter(peek(2)) && !is_among(peek(-1), U" \n")));
    if (c == '{' || c == '}') {
      // Braces group an exponent, hold a set, or are markup.
      if (c == '{' && !tokens_.empty() && tokens_.back().is("^|∈")) is_in_braces_ = true;
      if (is_in_braces_) return false;
    } else if (c == formula_mark) {
      formulas_ += is_in_formula_ = !is_in_formula_;
    } else if (c == ' ' || c == '\n' || c == '~' || is_hyphen) {
      next_.is_spaced = true;
      next_.line_breaks_before += c == '\n';
      is_in_formula_ &= next_.line_breaks_before < 2;
    } else {
      return false;
    }
    ++at_;
    return true;
  }

  void take_word() {
    next_.kind = Token::Kind::word;
    next_.text = take(run_of(is_letter));
    if (peek() == '-' && peek(1) == '\n' && next_.text.size() > 1) {
      at_ += 2;
      next_.text += take(run_of(is_letter));
    }
    if (peek() == '\'' && is_letter(peek(1)) && run_of(is_letter, 1) <= 2 && peek(2) != '\'')
      next_.text += take(1 + run_of(is_letter, 1));
    if (peek() == '}' && peek(1) == '_') ++at_;
    // Codeforces, copied, has "time limit per test2 seconds".
    const bool is_label = next_.text == "limit" || (!tokens_.empty() && tokens_.back().is("per"));
    if (!is_label) take_index();
    if (next_.index.empty()) {
      next_.key = lower_case(next_.text);
    } else {
      next_.kind = Token::Kind::name;
    }
  }

  void take_index() {
    if (is_digit(peek())) next_.index = take(run_of(is_digit));
    while (peek() == '[' && run_of(is_alphanumeric, 1) > 0)
      next_.index += (next_.index.empty() ? "" : ",") + take_group('[', ']');
    if (peek() != '_') return;
    ++at_;
    if (peek() == '{' || peek() == '(') {
      next_.index = peek() == '{' ? take_group('{', '}') : take_group('(', ')');
      return;
    }
    const std::size_t length = run_of(is_digit(peek()) ? is_digit : is_letter);
    next_.index +=
        take(is_in_formula_ || peek(length) == '_' ? std::min<size_t>(length, 1) : length);
  }

  std::string take_group(char32_t opening, char32_t closing) {
    std::size_t length = 0;
    for (int depth = 0; length < 40 && (length == 0 || depth > 0); ++length)
      depth += (peek(length) == opening) - (peek(length) == closing);
    std::string inside = take(length);
    std::erase_if(inside, [](char c) { return is_among(c, U"{}()[] \n"); });
    return inside;
  }

  /// Whether the next characters are the ",000" or " 000" of a long number.
  bool at_thousands() const {
    if (!is_among(peek(), U", '\n") || run_of(is_digit, 1) != 3) return false;
    if (peek(1) == '0') return true;
    return peek() != '\n' && !is_among(peek(peek(4) == ' ' ? 5 : 4), U"≤<");
  }

  void take_number() {
    next_.kind = Token::Kind::number;
    next_.text = take(run_of(is_digit));
    const bool is_exponent = !tokens_.empty() && tokens_.back().is("^");
    for (const bool may_group = next_.text.size() <= 3 && !is_exponent;
         may_group && at_thousands();) {
      ++at_;
      next_.text += take(3);
    }
    if (peek() == '.' && is_digit(peek(1))) next_.text += take(1 + run_of(is_digit, 1));
    if (const std::size_t lead = peek(1) == '-' ? 2 : 1; peek() == 'e' && is_digit(peek(lead)))
      next_.text += take(lead + run_of(is_digit, lead));
    next_.key = next_.text;
    next_.value = std::strtold(next_.text.c_str(), nullptr);
  }

  bool take_literal() {
    const auto is_quote = [](char32_t c) { return c == '"' || c == '\''; };
    if (!is_quote(peek()) || is_alphanumeric(peek(-1))) return false;
    const auto is_wrapping = [&](char32_t c) { return is_quote(c) || c == formula_mark; };
    std::size_t opening = 1;
    while (opening < 4 && is_wrapping(peek(opening))) ++opening;
    const std::size_t length = std::max<std::size_t>(1, run_of(is_alphanumeric, opening));
    for (std::size_t each = 0; each < opening; ++each) {
      if (!is_wrapping(peek(opening + length + each))) return false;
    }
    if (is_among(peek(opening), U" \n")) return false;
    at_ += opening;
    next_.kind = Token::Kind::literal;
    next_.text = take(length);
    at_ += opening;
    return true;
  }

  void take_sign() {
    // A full stop after a space is a character that has lost its quotes: "is . or #".
    const bool is_bare_literal = (peek() == '.' && is_among(peek(-1), U" ") && peek(-2) != ')' &&
                                  peek(-2) != formula_mark && !is_digit(peek(-2))) ||
                                 is_among(peek(), U"#@");
    is_in_braces_ &= peek() != '}';
    next_.kind = is_bare_literal ? Token::Kind::literal : Token::Kind::sign;
    next_.text = take(1);
    if (next_.text == "⦃") next_.text = "{";
    if (next_.text == "⦄") next_.text = "}";
    if (!is_bare_literal) next_.key = next_.text;
    if (next_.text != "Σ") return;
    while (is_among(peek(), U"_^")) {
      ++at_;
      peek() == '{' ? take_group('{', '}') : take(1);
    }
  }

  std::u32string_view text_;
  std::size_t at_ = 0;
  Tokens tokens_;
  Token next_;
  int formulas_ = 0;
  bool is_in_formula_ = false;
  bool is_in_braces_ = false;
};

std::optional<int> rank_among(std::string_view key, std::string_view words) {
  const auto all = split(words, '|');
  const auto found = std::ranges::find(all, key);
  return found == all.end() ? std::nullopt : std::optional<int>(found - all.begin());
}

}  // namespace

bool Token::is(std::string_view keys) const {
  if (key.empty()) return false;
  for (std::size_t start = 0; start < keys.size();) {
    const std::size_t stop = std::min(keys.find('|', start), keys.size());
    const std::string_view one = keys.substr(start, stop - start);
    const bool is_stem = one.size() > 1 && one.back() == '*';
    if (is_stem ? key.starts_with(one.substr(0, one.size() - 1)) : key == one) return true;
    start = stop + 1;
  }
  return false;
}

std::optional<int> Token::small_number() const {
  if (is_number() && text.size() <= 2) return static_cast<int>(value);
  if (!is_word()) return std::nullopt;
  return rank_among(key, "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve");
}

std::optional<int> Token::ordinal() const {
  return rank_among(key, "zeroth|first|second|third|fourth|fifth|sixth");
}

Tokens tokenize(std::u32string_view text) { return Tokenizer(text).run(); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t stop = std::min(text.find(separator, start), text.size());
    if (stop > start) parts.push_back(text.substr(start, stop - start));
    start = stop + 1;
  }
  return parts;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace lockstep::drafting
