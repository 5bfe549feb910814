#include "gen/draft/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::drafting {

std::string quoted_token(std::string_view token) {
  std::string text = "\"";
  for (const char c : token) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

std::string spelled_token(std::string_view token) {
  const bool is_plain = std::all_of(token.begin() + token.starts_with('-'), token.end(),
                                    [](unsigned char c) { return std::isalnum(c); });
  return is_plain && token != "-" ? std::string(token) : quoted_token(token);
}

std::string spelled_set(const std::vector<std::string>& members) {
  std::vector<std::string> spelled;
  for (const std::string& member : members) {
    if (std::ranges::count(spelled, spelled_token(member)) == 0)
      spelled.push_back(spelled_token(member));
  }
  return fmt::format("{}", fmt::join(spelled, ", "));
}

std::string spelled_alphabet(std::string letters) {
  const bool has_hyphen = std::erase(letters, '-') > 0;
  std::ranges::sort(letters);
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  std::string text;
  for (std::size_t first = 0, last = 0; first < letters.size(); first = ++last) {
    while (last + 1 < letters.size() && letters[last + 1] == letters[last] + 1) ++last;
    text += last - first > 3 ? std::string{letters[first], '-', letters[last]}
                             : letters.substr(first, last - first + 1);
  }
  return quoted_token(has_hyphen ? text + '-' : text);
}

}  // namespace lockstep::drafting
