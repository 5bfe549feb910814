// The parts of long texts that are worth showing. Every result is printable.
#pragma once

#include "judge/finding.hpp"

namespace lockstep::cli::report {

/// All the lines, or the first and last few with a count of the rest between them.
std::vector<std::string> abbreviated(std::string_view text, std::size_t most_lines,
                                     std::size_t width);

/// What the program printed on standard error, without the report of a sanitizer.
std::string_view own_errors(const Finding& finding);

struct OutputRow {
  std::size_t number = 0;
  std::string expected;
  std::string actual;
  bool differs = false;
};

/// The expected and the actual output, around their first difference if that is known.
std::vector<OutputRow> side_by_side(const Finding& finding, std::size_t context_lines,
                                    std::size_t width);

}  // namespace lockstep::cli::report
