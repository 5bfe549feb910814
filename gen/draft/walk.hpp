// Tries a shape, finished or not, on the samples.
#pragma once

#include <span>

#include "gen/draft/shape.hpp"

namespace lockstep::drafting {

/// The tokens of a line that is not blank.
using Row = std::vector<std::string_view>;
using Rows = std::vector<Row>;

Rows rows_of(std::string_view plain);

/// Where a sample stands at the end of a shape, in the first round of each loop that is still open.
struct Frontier {
  std::span<const Row> rest;
  Values values;
};

struct Walk {
  /// A sample that skips an open loop has none.
  std::vector<Frontier> frontiers;
  /// The shape, with the options that the samples added, and the tokens of each field.
  Shape shape;
};

/// Nothing if a sample does not fit. Takes one from `budget` for each token and step.
std::optional<Walk> walk(Shape shape, const std::vector<Rows>& samples, std::int64_t& budget);

/// An optional sign, digits, and at most one point.
bool is_numeric(std::string_view token);

}  // namespace lockstep::drafting
