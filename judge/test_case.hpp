#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/files.hpp"
#include "gen/recipe/recipe.hpp"
#include "judge/draws.hpp"

namespace lockstep {

/// How large a case is, in the ways that decide how long a brute force takes.
struct Extent {
  /// The largest value of each of the format's sizes; without a format, the text's length.
  std::vector<gen::Value> sizes;
  /// The number farthest from 0 that is no size.
  gen::Cell extreme;
  /// Format::size_of; without a format, the text's length.
  double total = 0;
  /// No format has read it.
  bool is_in_bytes = false;

  double magnitude() const { return std::abs(static_cast<double>(extreme.value)); }
  bool is_below(const Extent& other) const {
    return std::pair(total, magnitude()) < std::pair(other.total, other.magnitude());
  }
};

/// What a program should print, and who says so.
struct Answer {
  enum class By { file, reference, trusted };

  std::string text;
  By by = By::file;
  fs::path file;
  /// The file is older than the programs that give answers, so theirs win if they can give one.
  bool may_be_outdated = false;
  /// The reference and the trusted program agree on it.
  bool is_cross_checked = false;
  /// Its author also printed a stack trace.
  bool came_with_a_trace = false;
};

/// One legal input, and what is known of it.
struct TestCase {
  /// What programs read.
  std::string text;
  Extent extent;
  /// Where it came from, for people.
  std::string origin;
  /// What made it, if a recipe did.
  std::optional<gen::Recipe> recipe;
  std::uint64_t seed = 0;
  std::optional<Answer> answer;
  /// What a generator drew for it, if that was recorded.
  std::shared_ptr<const Draws> draws;
  /// If the text is encoded, the case as it was before.
  std::string plain;

  /// The text that the format describes.
  const std::string& cells_text() const { return plain.empty() ? text : plain; }
  bool is_cheap() const {
    return extent.total <= Budget::cheap_size && text.size() <= Budget::cheap_bytes;
  }
};

/// Of the file beside an encoded input that holds its plain case.
inline constexpr const char* plain_extension = ".plain";

TestCase make_case(const gen::Format& format, const gen::Case& cells);
/// From text as people save it. With a format, it becomes canonical or throws IllegalInput.
TestCase read_case(const gen::Format* format, std::string text, const std::string& name);

/// "n = 5, q = 2", or "120 bytes" without a format.
std::string describe(const gen::Format* format, const Extent& extent);

}  // namespace lockstep
