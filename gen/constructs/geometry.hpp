// The geometry behind polygon(). It is exact for coordinates up to `max_coordinate`.
#pragma once

#include <optional>
#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

inline constexpr Value max_coordinate = 2'000'000'000'000'000'000;

struct Point {
  Value x = 0;
  Value y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  auto operator<=>(const Point&) const = default;
};
using Points = std::vector<Point>;

struct Box {
  Interval x;
  Interval y;
};

/// 1 if a, b, c turn left, -1 if they turn right, and 0 if they are in line.
inline int turn(Point a, Point b, Point c) {
  const Wide cross = Wide{b.x - a.x} * (c.y - a.y) - Wide{b.y - a.y} * (c.x - a.x);
  return (cross > 0) - (cross < 0);
}

/// Whether there are three or more, and edges meet only where one ends and the next starts.
/// O(n log n).
bool is_simple(const Points& polygon);
/// Each of these requires a simple polygon.
bool is_counterclockwise(const Points& polygon);
bool always_turns_one_way(const Points& polygon);
/// Its vertices, less those in line with both neighbours.
Points corners_of(const Points& polygon);

/// How `simple_polygon` joins its points.
enum class Outline : std::uint8_t { winding, star, monotone };

/// A simple, counterclockwise polygon through the points, of which those that repeat or leave no
/// area are moved. Requires 3 or more, and a box at least 2 by 2 with room for them all.
Points simple_polygon(Points points, Box box, Outline outline, Random& random);

/// A strictly convex, counterclockwise polygon with as many vertices as there are points, about
/// where they are. If the box is too small for that, it has fewer.
Points convex_polygon(const Points& points, Box box, Random& random);

}  // namespace lockstep::gen
