#include "fuzz/worst/constants.hpp"

#include <cmath>

#include "base/text.hpp"

namespace lockstep {
namespace {

bool is_word_part(unsigned char c) { return std::isalnum(c) || c == '_' || c == '.' || c == '\''; }

/// Takes a literal off the front of `text`, after any spaces and parentheses.
std::optional<long double> take_literal(std::string_view& text) {
  const std::size_t start = std::min(text.size(), text.find_first_not_of(" ()"));
  if (start == text.size() || !std::isdigit(static_cast<unsigned char>(text[start])))
    return std::nullopt;
  std::string digits(text.begin() + start,
                     std::find_if_not(text.begin() + start, text.end(), is_word_part));
  text.remove_prefix(start + digits.size());
  std::erase_if(digits, [](char c) { return c == '_' || c == '\''; });
  return std::strtold(digits.c_str(), nullptr);
}

/// Takes the operator and the literal after it, if both are next.
std::optional<long double> take_operand(std::string_view& text, std::string_view operation) {
  std::string_view rest = text.substr(std::min(text.size(), text.find_first_not_of(" )")));
  if (!rest.starts_with(operation)) return std::nullopt;
  rest.remove_prefix(operation.size());
  const auto operand = take_literal(rest);
  if (operand) text = rest;
  return operand;
}

}  // namespace

std::vector<gen::Value> constants_in(std::string_view text) {
  constexpr std::size_t most = 40;
  std::vector<gen::Value> found;
  while (!text.empty() && found.size() < most) {
    if (!std::isdigit(static_cast<unsigned char>(text[0]))) {
      const bool is_name = is_word_part(text[0]);
      text.remove_prefix(is_name ? std::ranges::find_if_not(text, is_word_part) - text.begin() : 1);
      continue;
    }
    long double value = *take_literal(text);
    if (const auto places = take_operand(text, "<<")) value *= std::pow(2.0L, *places);
    if (const auto exponent = take_operand(text, "**")) value = std::pow(value, *exponent);
    value += take_operand(text, "+").value_or(0);
    value -= take_operand(text, "-").value_or(0);
    if (value < 2 || value >= 0x1p63L || value != std::floor(value)) continue;
    if (std::ranges::count(found, static_cast<gen::Value>(value)) == 0)
      found.push_back(static_cast<gen::Value>(value));
  }
  return found;
}

std::vector<gen::Value> constants_of(const Program& program) {
  const fs::path& path = program.source().path;
  return path.empty() ? std::vector<gen::Value>{} : constants_in(read_file(path));
}

}  // namespace lockstep
