// What the tests of gen/ share: the problem shapes, and short ways to make and check cases.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep::gen {

/// The file of a shape in tests/gen/formats, or of a built-in problem.
inline fs::path shape_file(const std::string& name) {
  const fs::path root = LOCKSTEP_SOURCE_DIR;
  const fs::path built_in = root / "problems" / name / "input.fmt";
  return fs::exists(built_in) ? built_in : root / "tests/gen/formats" / (name + ".fmt");
}

inline Format shape(const std::string& name) {
  return parse_format(read_file(shape_file(name)), name + ".fmt");
}

inline std::vector<std::string> shape_names() {
  std::vector<std::string> names = {"array", "bookcase", "bubble"};
  for (const fs::path& file : files_under(LOCKSTEP_SOURCE_DIR "/tests/gen/formats")) {
    names.push_back(file.stem());
  }
  return names;
}

/// A random recipe with each size at most `scale`.
inline Recipe small_recipe(const Format& format, Value scale, Random& random) {
  Recipe recipe = random_recipe(format, scale, random);
  for (const Symbol* size : format.sizes()) {
    recipe.sizes[size->full_name] = random.between(0, scale);
  }
  return recipe;
}

/// The values of every field of that name, in reading order.
inline std::vector<Value> values_of(const Format& format, const Case& input,
                                    std::string_view name) {
  std::vector<Value> values;
  for (const Cell& cell : input) {
    const Symbol& symbol = format[cell.symbol];
    if (symbol.is_field() && symbol.name == name) values.push_back(cell.value);
  }
  return values;
}

/// The message of the error that `job` throws.
template <class Expected = Error, class Job>
std::string error_of(Job job) {
  try {
    job();
  } catch (const Expected& error) {
    return error.what();
  }
  return "no error";
}

inline testing::AssertionResult is_legal(const Format& format, const Case& input) {
  const std::string text = write(format, input);
  std::string cause = "it reads back as another case";
  try {
    if (read_strictly(format, text) == input) return testing::AssertionSuccess();
  } catch (const Error& error) {
    cause = error.what();
  }
  return testing::AssertionFailure() << cause << "\nin\n" << text.substr(0, 400);
}

}  // namespace lockstep::gen
