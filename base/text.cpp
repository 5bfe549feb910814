#include "base/text.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace lockstep {
namespace {

/// From a damaged character on, the bytes stay as they are, for a reader to point at.
std::string from_utf16(std::string bytes) {
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return std::string(text.data(), out).append(in, in_left);
}

/// Controls, the marks that reorder text (Unicode's Bidi_Control), and what XML forbids.
bool is_unprintable(char32_t code) {
  const auto in = [code](char32_t first, char32_t last) { return first <= code && code <= last; };
  return (code < ' ' && code != '\n' && code != '\t') || in(0x7f, 0x9f) || code == 0x61c ||
         in(0x200e, 0x200f) || in(0x202a, 0x202e) || in(0x2066, 0x2069) || in(0xfffe, 0xffff);
}

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += fmt::format("\\x{:02x}", byte);
  return text;
}

std::size_t count_characters(std::string_view bytes) {
  const std::string text = utf8::replace_invalid(bytes);
  return utf8::distance(text.begin(), text.end());
}

/// Edit distance that ignores case and counts a swap of neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before_last(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::vector<std::size_t> row(b.size() + 1, i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = (a[i - 1] | 0x20) == (b[j - 1] | 0x20) ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
    before_last = std::exchange(last, std::move(row));
  }
  return last.back();
}

}  // namespace

bool is_plain_ascii(std::string_view text) {
  // No early exit, so that the loop vectorises.
  unsigned char odd = 0;
  for (const char c : text) {
    odd |= static_cast<unsigned char>(static_cast<signed char>(c) < ' ' && c != '\n' && c != '\t');
  }
  return odd == 0;
}

std::string plain_text(std::string text) {
  if (is_plain_ascii(text)) return text;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) text = from_utf16(text);
  if (text.ends_with('\x1a')) text.pop_back();
  using Swap = std::pair<std::string_view, std::string_view>;
  static constexpr auto swaps = std::to_array<Swap>({
      {"\r\r\n", "\n"},
      {"\r\n", "\n"},
      {"\r", "\n"},
      {"\f", " "},
      {"\v", " "},
      {"\u00a0", " "},
      {"\u2002", " "},
      {"\u2003", " "},
      {"\u2007", " "},
      {"\u2009", " "},
      {"\u202f", " "},
      {"\u3000", " "},
      {"\u200b", ""},
      {"\ufeff", ""},
      {"\u2212", "-"},
  });
  std::string plain;
  plain.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    const auto* swap = static_cast<signed char>(rest[0]) >= ' '
                           ? swaps.end()
                           : std::ranges::find_if(swaps, [&](const Swap& candidate) {
                               return rest.starts_with(candidate.first);
                             });
    plain += swap == swaps.end() ? rest.substr(0, 1) : swap->second;
    rest.remove_prefix(swap == swaps.end() ? 1 : swap->first.size());
  }
  return plain;
}

std::string printable(std::string_view bytes) {
  std::string text;
  for (const char* next = bytes.begin(); next != bytes.end();) {
    const char* const valid_end = utf8::find_invalid(next, bytes.end());
    while (next != valid_end) {
      const char* const first = next;
      const bool is_shown = !is_unprintable(utf8::next(next, valid_end));
      text += is_shown ? std::string(first, next) : escaped({first, next});
    }
    if (next != bytes.end()) text += escaped({next++, 1});
  }
  return text;
}

std::string shortened(std::string_view line, std::size_t width) {
  if (line.size() <= width) return printable(line);
  std::string_view head = line.substr(0, width * 2 / 3);
  std::string_view tail = line.substr(line.size() - width / 4);
  // Cut between tokens where there are any: half a number reads as another number.
  const auto head_end = head.rfind(' ');
  const auto tail_start = tail.find(' ');
  if (head_end != std::string_view::npos) head = head.substr(0, head_end + 1);
  if (tail_start != std::string_view::npos) tail = tail.substr(tail_start);
  return printable(head) + "..." + printable(tail);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blank)));
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::optional<std::int64_t> parse_integer(std::string_view token) {
  if (token.size() > 1 && token[0] == '+' && token[1] != '-') token.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, problem] = std::from_chars(token.begin(), token.end(), value);
  if (problem != std::errc{} || end != token.end()) return std::nullopt;
  return value;
}

std::optional<double> parse_decimal(std::string_view token) {
  // Not from_chars, which libc++ lacks for doubles. strtod alone would take "inf" and "0x1" too.
  if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string text(token);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  if (word.size() > 100) return "";
  std::string nearest;
  std::size_t least = std::max<std::size_t>(1, word.size() / 3) + 1;
  for (const std::string& candidate : known) {
    const bool abbreviates = std::min(word.size(), candidate.size()) >= 3 &&
                             (candidate.starts_with(word) || word.starts_with(candidate));
    const std::size_t distance = abbreviates ? 1 : edit_distance(word, candidate);
    if (distance < least && distance < std::max(word.size(), candidate.size())) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean `{}`?", nearest);
}

std::string counted(std::int64_t count, std::string_view noun) {
  // fmt groups the digits of unsigned numbers only.
  const auto bits = static_cast<std::uint64_t>(count);
  return fmt::format("{}{} {}{}", count < 0 ? "-" : "", fmt::group_digits(count < 0 ? -bits : bits),
                     noun, count == 1 ? "" : "s");
}

std::string located(std::string_view name, std::string_view text, std::size_t offset,
                    std::string_view cause) {
  constexpr std::size_t context = 60;
  offset = std::min(offset, text.size());
  const std::string_view before = text.substr(0, offset);
  const auto line = std::ranges::count(before, '\n') + 1;
  const std::string_view head = before.substr(before.rfind('\n') + 1);
  const std::string_view tail = text.substr(offset, text.find('\n', offset) - offset);
  std::string left = head.size() > context ? "..." + printable(head.substr(head.size() - context))
                                           : printable(head);
  std::ranges::replace(left, '\t', ' ');
  const std::string right =
      printable(tail.substr(0, context)) + (tail.size() > context ? "..." : "");
  return fmt::format("{}:{}:{}: {}\n{:>5} | {}{}\n{:>5} | {:>{}}", printable(name), line,
                     count_characters(head) + 1, cause, line, left, right, "", "^",
                     count_characters(left) + 1);
}

}  // namespace lockstep
