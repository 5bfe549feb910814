// Which words are variables, and which scripts has pasting flattened?
#include <algorithm>
#include <cmath>
#include <set>

#include "gen/draft/paste.hpp"
#include "gen/draft/tokens.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view plain_words =
    "and|or|for|all|if|min|max|of|is|the|to|in|that|where|with|sum|abs|len|length|mod|then|are|th";

class Recognizer {
 public:
  explicit Recognizer(Tokens& tokens) : tokens_(tokens) {}

  void run() {
    const bool has_powers =
        std::ranges::adjacent_find(tokens_, [](const Token& base, const Token& next) {
          return base.is("10") && next.is("^");
        }) != tokens_.end();
    for (at_ = 0; at_ < std::ssize(tokens_); ++at_) {
      if (!join_ordinal()) split_index();
      if (here().is_name() && (here().index == "i" || here().index.starts_with('1')))
        indexed_.insert(here().text);
      if (here().is_word() && (is_compared() || is_defined_noun())) variables_.insert(here().text);
    }
    for (at_ = 0; at_ < std::ssize(tokens_); ++at_) {
      if (here().is_word() && is_name()) make_name(here().text.size());
      if (here().is_name() && !here().index.empty()) extend_index();
      if (here().is_number() && !has_powers) restore_power();
    }
    std::erase_if(tokens_, [](const Token& token) { return token.kind == Token::Kind::end; });
  }

 private:
  Token& here() { return tokens_[at_]; }
  const Token& near(std::ptrdiff_t distance) const {
    static const Token none;
    const std::size_t at = at_ + distance;
    return at < tokens_.size() ? tokens_[at] : none;
  }
  /// Makes the next `count` tokens part of this one, and goes past them.
  void absorb(int count) {
    here().end = near(count).end;
    for (; count > 0; --count) tokens_[at_ + count] = {};
  }
  void make_name(std::size_t length) {
    Token& token = here();
    token.kind = Token::Kind::name;
    token.index = token.text.substr(length);
    token.text.resize(length);
    token.key.clear();
  }
  bool follows_ellipsis() const {
    return near(-1).is("…") || (near(-2).is("…") && near(-1).is_sign());
  }

  bool follows_function() const {
    for (int back = -2; back > -10; --back) {
      if (near(back).is("min|max")) return true;
    }
    return false;
  }

  /// "i-th", "i^{th}" and "i'th" are one word, and declare nothing.
  bool join_ordinal() {
    int length = near(1).is("th") ? 1 : 0;
    if (near(1).is("^") && near(2).is("th")) length = 2;
    if (near(1).is("^") && near(3).is("th")) length = 4;
    if (length == 0 && !here().is("ith|jth|kth|i'th|j'th")) return false;
    here().kind = Token::Kind::word;
    here().key = "ith";
    absorb(length);
    return true;
  }

  void split_index() {
    const std::string text = here().text;
    if (!here().is_word() || text.size() < 2 || text.size() > 9) return;
    const std::size_t stem = text.size() - (text.size() == 3 && text.ends_with("ij") ? 2 : 1);
    const bool is_known = indexed_.contains(text.substr(0, stem));
    const bool is_usual = stem == 1 && is_among(text[1], U"ij");
    // "AN BN", under a line with only an ellipsis.
    if (here().line_breaks_before > 0) is_in_last_row_ = near(-1).is("⋮|:|…");
    is_in_last_row_ &= is_known;
    if (is_usual || (is_known && (follows_ellipsis() || is_in_last_row_))) make_name(stem);
  }

  bool is_compared() const {
    const bool is_between =
        near(-1).is("≤|<|,") && near(1).is("≤|<|,") &&
        (near(-1).is_relation() || (near(1).is_relation() && near(-3).is_relation()));
    const bool is_short = near(0).text.size() == 2 && std::isupper(near(0).text[1]);
    const bool opens = near(-1).is("(|*|•") || near(0).line_breaks_before > 0;
    const bool is_operand =
        near(0).text.size() == 2 && near(-1).is("(|,") && near(1).is(",|)") && follows_function();
    return !near(0).is(plain_words) &&
           (is_between || is_operand || ((is_short || opens) && near(1).is("≤|<")) ||
            (near(0).text.size() == 2 && near(-1).is("≤|<")));
  }

  /// The "score" of "holds a name and score. … A score is an integer".
  bool is_defined_noun() const {
    const auto is_type = [](const Token& token) { return token.is("integer|string|word|real"); };
    if (!near(-1).is("a|an|the|each") || !near(1).is("is") || !near(2).is("a|an") ||
        !(is_type(near(3)) || is_type(near(4)) || is_type(near(5))) ||
        near(0).is("line|row|number|value|first|second|third|last|other|answer|result|input"))
      return false;
    for (int back = -2; back > -50; --back) {
      if (near(back).key == near(0).key && (near(back - 1).is("and") || near(back + 1).is("and")))
        return true;
    }
    return false;
  }

  bool is_name() const {
    const Token& token = near(0);
    if (token.is("ith")) return false;
    if (token.text.size() > 1)
      return !token.is(plain_words) && (token.formula > 0 || variables_.contains(token.text));
    if (token.formula > 0 || !token.is("a|i") || token.text == "i") return true;
    // The article, or the pronoun.
    const Token& next = near(1);
    if (next.line_breaks_before > 0 && near(0).line_breaks_before > 0) return true;
    if (next.is_word() && next.text.size() > 1)
      return next.is("and|or|is|to|of|denot*|represent*|consist*|are");
    if (next.is_number() || next.is_literal() || next.is("\"|'")) return false;
    return next.formula == 0;
  }

  /// The ",j" of "a_i,j", and the "-1" of "…, a_n-1".
  void extend_index() {
    if (near(1).is_spaced || near(2).is_spaced || here().formula > 0) return;
    const bool is_simple = near(2).is_number() || (near(2).is_word() && near(2).text.size() == 1);
    const bool is_last = follows_ellipsis() || std::isupper(here().index[0]);
    const bool is_column =
        near(1).is(",") && is_simple &&
        (near(2).is("j") || (!near(3).is_relation() && near(2).is_number()) || follows_ellipsis());
    const bool is_shift =
        near(1).is("+|-") && near(2).is("1") && (is_last || near(-2).text == here().text);
    if (!is_column && !is_shift) return;
    here().index += near(1).text + near(2).text;
    absorb(2);
  }

  void restore_power() {
    Token& token = here();
    if (token.is("102|103|104|105|106|107|108|109|1010|1011|1012|1013|1014|1015|1016|1017|1018")) {
      token.value = std::pow(10.0L, std::stoi(token.text.substr(2)));
    } else if (token.is("230|231|232|260|261|262|263") || (token.is("220") && near(-1).is("<"))) {
      token.value = std::pow(2.0L, std::stoi(token.text.substr(1)));
    } else if (token.is("10") && near(1).is("-") && !near(1).is_spaced && near(2).is_number()) {
      token.value = std::pow(10.0L, -near(2).value);
      absorb(2);
    }
  }

  Tokens& tokens_;
  std::ptrdiff_t at_ = 0;
  std::set<std::string> indexed_;
  std::set<std::string> variables_;
  bool is_in_last_row_ = false;
};

}  // namespace

void recognize_names_and_powers(Tokens& tokens) { Recognizer(tokens).run(); }

}  // namespace lockstep::drafting
