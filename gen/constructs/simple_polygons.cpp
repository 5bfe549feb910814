// Joining any points into a simple polygon.
#include <numeric>
#include <set>
#include <span>

#include "gen/constructs/geometry.hpp"

namespace lockstep::gen {
namespace {

/// Moves each point that repeats an earlier one: close by, then further off, and at last to the
/// next free place of a sweep that never restarts, so that even a full box costs little.
void separate(Points& points, Box box, Random& random) {
  Wide reach = 1;
  while (reach * reach < std::ssize(points)) reach *= 2;
  std::set<Point> taken;
  Wide swept = 0;
  for (Point& point : points) {
    const Point wish = point;
    for (int tries = 0; !taken.insert(point).second; ++tries) {
      if (tries < 8) {
        const Wide far = reach << tries;
        const Interval x = box.x & Interval{wish.x - far, wish.x + far};
        const Interval y = box.y & Interval{wish.y - far, wish.y + far};
        point = {random.between(x.low, x.high), random.between(y.low, y.high)};
      } else {
        point = {box.x.nearest(box.x.low + swept / box.y.width()),
                 box.y.nearest(box.y.low + swept % box.y.width())};
        ++swept;
      }
    }
  }
}

/// If all are in line, moves the last one off it.
void give_area(Points& points, Box box) {
  const auto is_off_line = [&](Point point) { return turn(points[0], points[1], point) != 0; };
  if (std::ranges::any_of(points, is_off_line)) return;
  const Point last = points.back();
  for (const Point step : {Point{0, 1}, Point{1, 0}, Point{0, -1}, Point{-1, 0}}) {
    const Point moved = last + step;
    if (!box.x.contains(moved.x) || !box.y.contains(moved.y) || !is_off_line(moved)) continue;
    points.back() = moved;
    return;
  }
}

/// Left to right along the lower points, and back along the upper ones.
void join_monotone(Points& points) {
  std::ranges::sort(points);
  const Point first = points.front();
  const Point last = points.back();
  const auto side_of = [&](Point point) { return turn(first, last, point); };
  // Those on the line between the two ends must not share it with an edge of the other chain.
  const int highest_lower = std::ranges::count(points, 1, side_of) > 0 ? 0 : -1;
  const auto upper = std::stable_partition(points.begin() + 1, points.end(), [&](Point point) {
    return side_of(point) <= highest_lower;
  });
  std::reverse(upper, points.end());
}

/// By angle around the least point.
void join_star(Points& points) {
  std::iter_swap(points.begin(), std::ranges::min_element(points));
  const Point centre = points[0];
  std::sort(points.begin() + 1, points.end(), [&](Point a, Point b) {
    const int side = turn(centre, a, b);
    return side != 0 ? side > 0 : a < b;
  });
  // The last ray is walked inwards.
  auto ray = points.end() - 1;
  while (turn(centre, *(ray - 1), points.back()) == 0) --ray;
  std::reverse(ray, points.end());
}

/// Orders `points`, which lie in a convex region with `from` and `to` on its border, into a path
/// between those two: a line through a random point parts them, and each side is done alike.
void join_winding(Point from, Point to, std::span<Point> points, Random& random) {
  if (points.size() < 2) return;
  std::swap(points[0], points[random.below(points.size())]);
  const Point pivot = points[0];
  const Point middle{std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)};
  const int from_side = turn(middle, pivot, from);
  const auto far = std::stable_partition(points.begin() + 1, points.end(), [&](Point point) {
    const int side = turn(middle, pivot, point);
    return side == 0 || from_side == 0 ? random.one_in(2) : side == from_side;
  });
  const std::size_t near = far - points.begin() - 1;
  std::swap(points[0], points[near]);
  join_winding(from, pivot, points.first(near), random);
  join_winding(pivot, to, points.subspan(near + 1), random);
}

void join_winding(Points& points, Random& random) {
  const Point from = points[0];
  const Point to = points[1];
  const auto left = std::stable_partition(points.begin() + 2, points.end(),
                                          [&](Point point) { return turn(from, to, point) < 0; });
  std::iter_swap(points.begin() + 1, left - 1);
  join_winding(from, to, {points.begin() + 1, left - 1}, random);
  join_winding(to, from, {left, points.end()}, random);
}

}  // namespace

Points simple_polygon(Points points, Box box, Outline outline, Random& random) {
  separate(points, box, random);
  give_area(points, box);
  if (outline == Outline::star) join_star(points);
  if (outline == Outline::winding) join_winding(points, random);
  // Winding can fail where points are in line, as on a crowded grid. The other two cannot.
  if (outline == Outline::monotone || (outline == Outline::winding && !is_simple(points))) {
    join_monotone(points);
  }
  if (!is_counterclockwise(points)) std::ranges::reverse(points);
  return points;
}

}  // namespace lockstep::gen
