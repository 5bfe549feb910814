// A statement comes as LaTeX, as Markdown, or as whatever a browser or a PDF viewer made of them.
#pragma once

#include <string>

namespace lockstep::drafting {

/// Stands for `$` and its like, at both ends of a formula.
inline constexpr char32_t formula_mark = 0xE000;

/// The text in one spelling: ≤ ≥ ≠ * … ⋮ Σ ∈ • — for signs, ^ and _ for scripts, " for quotes, ⦃⦄
/// for a set's braces, and each formula once.
std::u32string unpasted(std::string text);

inline bool is_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_alphanumeric(char32_t c) { return is_letter(c) || is_digit(c); }
inline bool is_among(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }

}  // namespace lockstep::drafting
