#include "cli/units.hpp"

#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace lockstep::cli {
namespace {

/// A number that is not negative, times its unit's factor.
double quantity(std::string_view text, const std::map<std::string, double>& units,
                std::string_view example) {
  text = trimmed(text);
  const std::size_t length = text.find_last_of("0123456789.") + 1;
  const double number = parse_decimal(text.substr(0, length)).value_or(-1);
  std::string unit(trimmed(text.substr(length)));
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  if (number < 0 || !units.contains(unit)) {
    fail("expected {}, found `{}`", example, shortened(text));
  }
  return number * units.at(unit);
}

}  // namespace

Seconds parse_duration(std::string_view text) {
  const Seconds time(quantity(
      text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}},
      "a time such as 500ms, 2s or 10m"));
  if (time > std::chrono::days(365)) fail("a time may be at most a year");
  return time;
}

std::size_t parse_size(std::string_view text) {
  std::map<std::string, double> units = {{"", 0x1p20}, {"b", 1}};
  for (const auto& [prefix, factor] : {std::pair{"k", 0x1p10}, {"m", 0x1p20}, {"g", 0x1p30}}) {
    for (const std::string suffix : {"", "b", "ib"}) units[prefix + suffix] = factor;
  }
  const double bytes = quantity(text, units, "a size such as 256MiB");
  if (bytes < 0x1p10 || bytes > 0x1p40) fail("a size must be from 1KiB to 1024GiB");
  return static_cast<std::size_t>(bytes);
}

double parse_percentage(std::string_view text) {
  return quantity(text, {{"", 0.01}, {"%", 0.01}}, "a percentage such as 25%");
}

double parse_real(std::string_view text) {
  return quantity(text, {{"", 1}}, "a number such as 1e-6");
}

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc{} || end != text.end() || count < least || count > most) {
    fail("expected a whole number from {} to {}, found `{}`", least, most, shortened(text));
  }
  return count;
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    fail("expected a shard such as 2/5, found `{}`", shortened(text));
  const std::uint64_t count = parse_count(text.substr(slash + 1), 1, 10'000);
  return {parse_count(text.substr(0, slash), 1, count) - 1, count};
}

std::size_t parse_choice(std::string_view text, const Words& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    fail("expected one of {}, found `{}`{}", fmt::join(choices, ", "), shortened(text),
         suggestion(text, choices));
  }
  return found - choices.begin();
}

std::pair<std::string, std::string> parse_narrowing(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos || sign == 0 || text[sign - 1] == '<' || text[sign - 1] == '>')
    fail("expected NAME=VALUE or NAME=LOW..HIGH, found `{}`", shortened(text));
  return {std::string(trimmed(text.substr(0, sign))), std::string(trimmed(text.substr(sign + 1)))};
}

}  // namespace lockstep::cli
