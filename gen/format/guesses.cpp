#include "gen/format/guesses.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"

namespace lockstep::gen {
namespace {

/// "WHAT of NAME (samples: SEEN)", on the line of the format that spans [start, end).
struct Guess {
  std::string_view what;
  std::string_view name;
  std::string seen;
  int line = 0;
  std::size_t start = 0;
  std::size_t end = 0;
};

std::vector<Guess> guesses_in(std::string_view text) {
  constexpr std::string_view of = " of ";
  constexpr std::string_view samples = " (samples: ";
  std::vector<Guess> guesses;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::size_t mark = line.find(guess_mark);
    if (mark == line.npos) continue;
    const std::size_t start = line.data() - text.data();
    for (std::string_view rest = line.substr(mark + guess_mark.size()); !rest.empty();) {
      const std::string_view item = trimmed(rest.substr(0, rest.find("; ")));
      rest.remove_prefix(std::min(rest.find("; "), rest.size() - 1) + 1);
      const std::size_t name = item.find(of);
      const std::size_t seen = item.find(samples);
      if (name >= seen || seen == item.npos || !item.ends_with(')')) continue;
      const std::string_view shown = item.substr(seen + samples.size());
      guesses.push_back({.what = item.substr(0, name),
                         .name = item.substr(0, seen).substr(name + of.size()),
                         .seen = std::string(shown.substr(0, shown.size() - 1)),
                         .line = number,
                         .start = start,
                         .end = start + line.size()});
    }
  }
  return guesses;
}

/// What the cell has that the samples do not vouch for, if anything.
std::optional<std::string> novelty(const Guess& guess, const Symbol& symbol, Value value) {
  if (guess.what == "letters") {
    for (char c = '!'; c <= '~' && symbol.is_string(); ++c) {
      if (token_code({&c, 1}) == symbol.codes[value] && guess.seen.find(c) == std::string::npos)
        return fmt::format("has `{}`", c);
    }
    return std::nullopt;
  }
  if (!symbol.codes.empty()) return std::nullopt;
  const std::string shown = decimal(value, symbol.digits);
  const auto number = [](const std::string& text) { return std::strtold(text.c_str(), nullptr); };
  const std::size_t dots = guess.seen.find("..");
  const bool is_new =
      dots == std::string::npos ||
      (guess.what != "upper bound" && number(shown) < number(guess.seen.substr(0, dots))) ||
      (guess.what != "lower bound" && number(shown) > number(guess.seen.substr(dots + 2)));
  if (!is_new) return std::nullopt;
  return (symbol.kind == Symbol::Kind::sequence ? "has " : "is ") + shown;
}

std::optional<std::string> reliance(const Format& format, const Case& input, const Guess& guess) {
  for (const Cell& cell : input) {
    const Symbol& symbol = format[cell.symbol];
    if (symbol.offset < guess.start || symbol.offset >= guess.end || !symbol.is_field() ||
        symbol.name != guess.name)
      continue;
    if (const std::optional<std::string> found = novelty(guess, symbol, cell.value)) {
      return fmt::format("{}:{}: the {} of {} {}, and {} {} here (samples: {})", format.name,
                         guess.line, guess.what, guess.name,
                         guess.what.ends_with('s') ? "are guesses" : "is a guess", guess.name,
                         *found, guess.seen);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> guesses_behind(const Format& format, std::string_view input) {
  const std::vector<Guess> guesses = guesses_in(format.text);
  std::vector<std::string> lines;
  if (guesses.empty()) return lines;
  try {
    const Case cells = read(format, input);
    for (const Guess& guess : guesses) {
      if (const auto line = reliance(format, cells, guess)) lines.push_back(*line);
    }
  } catch (const IllegalInput&) {
    return {};
  }
  return lines;
}

}  // namespace lockstep::gen
