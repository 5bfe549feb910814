#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gen/recipe/recipe.hpp"

namespace lockstep {

/// How large an input is, in the ways that decide how long a brute force takes.
struct Extent {
  /// The largest value of each of the format's sizes; without a format, the text's length.
  std::vector<gen::Value> sizes;
  /// The largest number that is no size, without its sign.
  gen::Value magnitude = 0;
  /// Format::size_of; without a format, the text's length.
  double total = 0;
};

/// One legal input, and what is known of it.
struct Test {
  std::string text;
  Extent extent;
  /// Where it came from, for people.
  std::string origin;
  /// What made it, if a recipe did.
  std::optional<gen::Recipe> recipe;
  std::uint64_t seed = 0;
  /// The right answer, once someone has given it.
  std::optional<std::string> answer;
  bool is_answered_by_reference = false;

  /// Small tests cost a sound program next to nothing.
  bool is_small() const { return extent.total <= 5000 && text.size() <= 100'000; }
};

Test make_test(const gen::Format& format, const gen::Case& input);
Test make_test(const gen::Format& format, const gen::Recipe& recipe, std::uint64_t seed);
/// From text as people save it. With a format, it becomes canonical or throws IllegalInput.
Test read_test(const gen::Format* format, std::string text, const std::string& name);

bool is_legal(const gen::Format& format, std::string_view text);

/// "n = 5, q = 2", or "120 bytes" without a format.
std::string describe(const gen::Format* format, const Extent& extent);

}  // namespace lockstep
