#include "gen/draft/limits.hpp"

#include <algorithm>
#include <array>

#include "gen/draft/term.hpp"

namespace lockstep::drafting {
namespace {

using Unit = std::pair<std::string_view, double>;
constexpr auto time_units =
    std::to_array<Unit>({{"s|sec|secs|second*", 1}, {"ms|msec|millisecond*", 1e-3}});
constexpr auto memory_units = std::to_array<Unit>({{"mb|mib|m|megabyte*|mebibyte*", 1},
                                                   {"gb|gib|gigabyte*|gibibyte*", 1024},
                                                   {"kb|kib|kilobyte*", 1.0 / 1024}});

/// The first amount in those units within a few tokens after `label`, on its line or the next.
std::optional<double> amount_after(const Tokens& tokens, std::string_view label,
                                   const auto& units) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is(label)) continue;
    for (std::size_t next = at + 1; next + 1 < std::min(tokens.size(), at + 8); ++next) {
      const Token unit{.key = lower_case(tokens[next + 1].text)};
      for (const auto& [names, factor] : units) {
        if (tokens[next].is_number() && tokens[next].value > 0 && unit.is(names))
          return static_cast<double>(tokens[next].value) * factor;
      }
    }
  }
  return std::nullopt;
}

std::optional<double> tolerance_in(const Sentence& sentence) {
  if (!sentence.has("error|errors|precision|tolerance|accura*|within")) return std::nullopt;
  for (int at = 0; at < sentence.size(); ++at) {
    int end = at;
    const std::optional<Term> term = parse_term(sentence, end);
    if (term && term->is_number() && term->value > 0 && term->value <= 0.1L)
      return static_cast<double>(term->value);
  }
  return std::nullopt;
}

}  // namespace

Limits limits_in(const Statement& statement) {
  Limits limits;
  Tokens all;
  for (const Sentence& sentence : statement) {
    all.insert(all.end(), sentence.tokens.begin(), sentence.tokens.end());
    if (!limits.tolerance) limits.tolerance = tolerance_in(sentence);
    limits.needs_checker |=
        sentence.has("print any|output any|any of them|any one of them|any valid|any such") &&
        sentence.has("multiple|several|many|more than one|if");
  }
  std::erase_if(all, [](const Token& token) { return token.is("per|test|:"); });
  limits.seconds = amount_after(all, "limit|timelimit", time_units);
  limits.mebibytes = amount_after(all, "memory", memory_units);
  if (limits.seconds > 3600) limits.seconds.reset();
  if (limits.mebibytes < 1 || limits.mebibytes > 1 << 20) limits.mebibytes.reset();
  return limits;
}

}  // namespace lockstep::drafting
