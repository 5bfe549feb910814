#include "gen/draft/paste.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"

namespace lockstep::drafting {
namespace {

using Text = std::u32string;
using View = std::u32string_view;
/// What to write, and the spellings that it replaces, with a space after each.
using Spellings = std::pair<View, View>;

constexpr auto latex_commands = std::to_array<Spellings>({
    {U"≤", U"le leq leqq leqslant "},
    {U"≥", U"ge geq geqq geqslant "},
    {U"≠", U"ne neq "},
    {U"<", U"lt "},
    {U">", U"gt "},
    {U"*", U"cdot times ast "},
    {U"…", U"dots ldots cdots dotsc dotsb ddots "},
    {U"⋮", U"vdots "},
    {U"Σ", U"sum Sigma "},
    {U"∈", U"in "},
    {U"|", U"lvert rvert vert mid "},
    {U"(", U"lfloor "},
    {U")", U"rfloor "},
    {U"⦃", U"lbrace "},
    {U"⦄", U"rbrace "},
    {U"•", U"item bullet "},
    {U"l", U"ell "},
    {U" ", U"quad qquad enspace space "},
    {U"",
     U"left right big Big bigl bigr displaystyle limits rm it bf text textrm textit textbf "
     U"mathrm mathit mathbf operatorname emph mbox section subsection paragraph "},
});

constexpr auto sign_spellings = std::to_array<Spellings>({
    {U"≤", U"<= ≦ ⩽ &le; "},
    {U"≥", U">= ≧ ⩾ &ge; "},
    {U"≠", U"!= \u0338= =\u0338 \ue020= \n\ue020\n= \ue020\n= \n\u0338\n= "},
    {U"<", U"&lt; "},
    {U">", U"&gt; "},
    {U"", U"** ``` \u200b \u2061 \u2062 \u00ad "},
    {U"*", U"× · ⋅ ∗ ∙ "},
    {U"…", U"... ⋯ ⋱ "},
    {U"⋮", U"︙ "},
    {U"Σ", U"∑ "},
    {U"\"", U"`` ` “ ” « » "},
    {U"'", U"‘ ’ "},
    {U"—", U"--- -- "},
    {U"-", U"– − ‐ "},
    {U"•", U"◦ ▪ ● ・ "},
    {U"|", U"∣ "},
    {U"(", U"⌊ （ "},
    {U")", U"⌋ ） "},
    {U"fi", U"ﬁ "},
    {U"fl", U"ﬂ "},
    {U"ff", U"ﬀ "},
    {U"h", U"ℎ "},
    {U"l", U"ℓ "},
    {U" ", U"\t "},
    {U"\uE000", U"$$$ $$ $ \\( \\) \\[ \\] <var> </var> "},
});

/// The row with a spelling that `accepts`, and that spelling's length.
template <class Accepts>
std::pair<const Spellings*, std::size_t> look_up(const auto& table, Accepts accepts) {
  for (const Spellings& row : table) {
    for (View rest = row.second; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      if (const View spelling = rest.substr(0, rest.find(' ')); accepts(spelling))
        return {&row, spelling.size()};
    }
  }
  return {};
}

/// Takes a group in braces, or else one character.
View take_argument(View& rest) {
  while (rest.starts_with(' ')) rest.remove_prefix(1);
  std::size_t end = 0;
  for (int depth = 0; end < std::min<std::size_t>(rest.size(), 200) && (end == 0 || depth > 0);
       ++end)
    depth += (rest[end] == '{') - (rest[end] == '}');
  const View group = rest.substr(0, end);
  rest.remove_prefix(end);
  return group.size() > 1 ? group.substr(1, group.size() - 2) : group;
}

Text respelled(View rest);

/// Takes what follows a backslash.
Text take_command(View& rest) {
  if (rest.empty()) return {};
  const View name = rest.substr(0, std::ranges::find_if_not(rest, is_letter) - rest.begin());
  const char32_t first = rest[0];
  rest.remove_prefix(std::max<std::size_t>(name.size(), 1));
  if (first == '{' || first == '}') return first == '{' ? U"⦃" : U"⦄";
  if (name.empty()) return is_among(first, U",;:! \\") ? U" " : Text(1, first);
  if (name.ends_with(U"frac")) {
    const Text above = respelled(take_argument(rest));
    return U"(" + above + U")/(" + respelled(take_argument(rest)) + U")";
  }
  if ((name == U"texttt" || name == U"mathtt" || name == U"t") && rest.starts_with('{'))
    return U'"' + respelled(take_argument(rest)) + U'"';
  if (name == U"begin" || name == U"end" || name == U"hspace") return take_argument(rest), U"";
  if (name == U"InputFile" || name == U"OutputFile") return Text(name.substr(0, name.size() - 4));
  const Spellings* row = look_up(latex_commands, [&](View known) { return known == name; }).first;
  return Text(row ? row->first : name);
}

/// Takes a run of raised or lowered characters.
Text take_script(View& rest) {
  constexpr auto scripts = std::to_array<std::array<View, 3>>(
      {{U"^{", U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", U"0123456789+-n"},
       {U"_{", U"₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₕₚₜₓᵣ", U"0123456789+-ijklmnhptxr"}});
  for (const auto& [opening, small, plain] : scripts) {
    Text run;
    for (; !rest.empty() && is_among(rest[0], small); rest.remove_prefix(1))
      run += plain[small.find(rest[0])];
    if (!run.empty()) return Text(opening) + run + U'}';
  }
  return {};
}

/// Mathematical italics and their like are alphabets of 52 letters, one after another.
char32_t upright(char32_t c) {
  if (c < 0x1D400 || c > 0x1D6A3) return c;
  const char32_t rank = (c - 0x1D400) % 52;
  return rank < 26 ? 'A' + rank : 'a' + rank - 26;
}

Text respelled(View rest) {
  Text text;
  while (!rest.empty()) {
    if (rest.starts_with(U" 6= ") && !text.empty() && is_letter(text.back())) {
      // In TeX's font of symbols, the stroke has the code of a 6.
      text += U" ≠";
      rest.remove_prefix(3);
    } else if (rest[0] == ' ' || is_alphanumeric(rest[0])) {
      text += rest[0];
      rest.remove_prefix(1);
    } else if (rest.size() > 2 && is_among(rest[0], U"'`\"‘“") && rest[1] == '$' &&
               is_among(rest[2], U"'`\"’”")) {
      text += U"'$'";
      rest.remove_prefix(3);
    } else if (rest.starts_with(U". . .") || rest.starts_with(U"· · ·")) {
      text += U'…';
      rest.remove_prefix(5);
    } else if (rest.starts_with(U"{,}")) {
      rest.remove_prefix(3);
    } else if (const auto [row, length] =
                   look_up(sign_spellings, [&](View known) { return rest.starts_with(known); });
               row) {
      text += row->first;
      rest.remove_prefix(length);
    } else if (rest[0] == '\\') {
      rest.remove_prefix(1);
      text += take_command(rest);
    } else if (const Text script = take_script(rest); !script.empty()) {
      text += script;
    } else {
      text += upright(rest[0]);
      rest.remove_prefix(1);
    }
  }
  return text;
}

/// KaTeX, copied, has each script on a line of its own: "A \ni\n\n ≤10 \n9\n ".
Text with_scripts_joined(View text) {
  Text joined;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool may_break =
        !joined.empty() && is_alphanumeric(joined.back()) && text.substr(at).starts_with(U" \n");
    const View script = may_break ? text.substr(at + 2, 12) : View();
    const std::size_t length = script.find_first_of(U" \n");
    const View after = length < script.size() && length > 0 ? text.substr(at + 2 + length) : View();
    const bool is_power = may_break && is_digit(joined.back());
    const std::size_t gap = is_power                       ? after.starts_with(U"\n ")
                            : after.starts_with(U"\n\n ")  ? 2
                            : after.starts_with(U"\n \n ") ? 3
                                                           : 0;
    if (gap == 0) {
      joined += text[at];
      continue;
    }
    joined += (is_power ? U"^{" : U"_{") + Text(script.substr(0, length)) + U'}';
    at += 2 + length + gap;
  }
  return joined;
}

/// MathJax, copied, gives each formula twice: "nn (1≤n≤1051≤n≤10^5)". The copies are equal but
/// for spaces and markup.
class Doubles {
 public:
  explicit Doubles(View text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (!is_among(text[at], U" \n^_{}\uE000")) places_.push_back(at);
    }
  }

  Text removed() const {
    Text single;
    std::size_t copied = 0;
    bool has_doubled_bound = false;
    for (std::size_t first = 0; first < places_.size(); ++first) {
      const std::size_t length = doubled_length(first);
      if (length == 0) continue;
      const View one = span(first, length);
      std::size_t end = places_[first + 2 * length - 1] + 1;
      while (end < text_.size() && text_[end] == '}') ++end;
      const View other = text_.substr(places_[first + length], end - places_[first + length]);
      has_doubled_bound |= one.find_first_of(U"≤<") != View::npos && length > 2;
      single += text_.substr(copied, places_[first] - copied);
      single += formula_mark + Text(other.find_first_of(U"^_") == View::npos ? one : other) +
                formula_mark;
      const bool is_own_line = text_[places_[first + length] - 1] == '\n';
      copied = end + (is_own_line && text_.substr(end).starts_with('\n'));
      first += 2 * length - 1;
    }
    return has_doubled_bound ? single + Text(text_.substr(copied)) : Text(text_);
  }

 private:
  View span(std::size_t first, std::size_t length) const {
    return text_.substr(places_[first], places_[first + length - 1] + 1 - places_[first]);
  }
  bool splits_word(std::size_t at) const {
    return at > 0 && at < text_.size() && is_alphanumeric(text_[at - 1]) &&
           is_alphanumeric(text_[at]);
  }
  std::size_t doubled_length(std::size_t first) const {
    if (splits_word(places_[first])) return 0;
    for (std::size_t length = std::min<std::size_t>(80, (places_.size() - first) / 2); length > 0;
         --length) {
      std::size_t same = 0;
      while (same < length && text_[places_[first + same]] == text_[places_[first + length + same]])
        ++same;
      if (same == length && !is_among(text_[places_[first + length] - 1], U" _^{") &&
          !splits_word(places_[first + 2 * length - 1] + 1) &&
          std::ranges::any_of(span(first, length), is_alphanumeric))
        return length;
    }
    return 0;
  }

  View text_;
  std::vector<std::size_t> places_;
};

}  // namespace

std::u32string unpasted(std::string text) {
  const Text wide = utf8::utf8to32(utf8::replace_invalid(plain_text(std::move(text))));
  // A subscript may have one of its own.
  return Doubles(with_scripts_joined(with_scripts_joined(respelled(wide)))).removed();
}

}  // namespace lockstep::drafting
