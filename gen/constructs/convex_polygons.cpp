// Strictly convex polygons with a given number of vertices.
#include <numeric>

#include "gen/constructs/geometry.hpp"

namespace lockstep::gen {
namespace {

/// Counterclockwise, with no three in line.
Points hull_of(Points points) {
  std::ranges::sort(points);
  Points hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Box bounds_of(const Points& points) {
  Box bounds{{points[0].x, points[0].x}, {points[0].y, points[0].y}};
  for (const auto [x, y] : points) bounds = {bounds.x | Interval{x, x}, bounds.y | Interval{y, y}};
  return bounds;
}

/// The polygon whose edges are `steps` in order of angle, with its bounds' least corner at 0.
Points walk(Points steps) {
  constexpr Point origin;
  std::erase(steps, origin);
  std::ranges::sort(steps, [&](Point a, Point b) {
    return (a < origin) != (b < origin) ? b < origin : turn(origin, a, b) > 0;
  });
  Points polygon{origin};
  for (const Point step : steps) polygon.push_back(polygon.back() + step);
  const Box bounds = bounds_of(polygon);
  const Point corner{bounds.x.nearest(bounds.x.low), bounds.y.nearest(bounds.y.low)};
  for (Point& point : polygon) point = point - corner;
  // Parallel steps leave points in line, in an order that is the sort's own.
  return hull_of(std::move(polygon));
}

/// `count` random steps that go up and down again within `width` values (Valtr's method).
std::vector<Value> steps_within(Wide width, std::size_t count, Random& random) {
  std::vector<Value> stops(count);
  for (Value& stop : stops) stop = random.between(0, width - 1);
  std::ranges::sort(stops);
  std::vector<Value> steps;
  Value up = stops[0];
  Value down = stops[0];
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const Value stop = stops[i];
    steps.push_back(random.one_in(2) ? stop - std::exchange(up, stop)
                                     : std::exchange(down, stop) - stop);
  }
  steps.insert(steps.end(), {stops.back() - up, down - stops.back()});
  random.shuffle(steps);
  return steps;
}

/// With somewhat more than `count` steps, since parallel ones merge.
Points random_convex(Box bounds, std::size_t count, Random& random) {
  count += count / 4 + 2;
  const std::vector<Value> across = steps_within(bounds.x.width(), count, random);
  const std::vector<Value> up = steps_within(bounds.y.width(), count, random);
  Points steps;
  for (std::size_t i = 0; i < count; ++i) steps.push_back({across[i], up[i]});
  return walk(std::move(steps));
}

/// The shortest steps in different directions, each turned four ways: within three vertices of the
/// most that its width allows. It stops at `count` vertices, or before it is wider than `room`.
Points tight_convex(std::size_t count, Wide room) {
  Points steps;
  for (Value length = 1; steps.size() < count && length <= room; ++length) {
    for (Value y = 0; y < length && steps.size() < count && length <= room; ++y) {
      const Value x = length - y;
      if (std::gcd(x, y) != 1) continue;
      steps.insert(steps.end(), {{x, y}, {-y, x}, {-x, -y}, {y, -x}});
      room -= length;
    }
  }
  return walk(std::move(steps));
}

/// Enlarges a polygon from `walk` to about fill `bounds`, and moves it there, or as near as `box`
/// allows.
Points fitted(Points polygon, Box bounds, Box box) {
  const Box own = bounds_of(polygon);
  const auto fit = [&](Value Point::* axis, Wide extent, Interval wanted, Interval allowed) {
    const Wide scale = std::max<Wide>(1, (wanted.width() - 1) / extent);
    const Wide start = std::min(wanted.low, allowed.high - scale * extent);
    for (Point& point : polygon) point.*axis = static_cast<Value>(start + scale * (point.*axis));
  };
  fit(&Point::x, own.x.high, bounds.x, box.x);
  fit(&Point::y, own.y.high, bounds.y, box.y);
  return polygon;
}

}  // namespace

Points convex_polygon(const Points& points, Box box, Random& random) {
  const std::size_t count = points.size();
  Points polygon = hull_of(points);
  if (polygon.size() >= count) return polygon;
  const Box bounds = bounds_of(points);
  polygon = random_convex(bounds, count, random);
  if (polygon.size() < count) {
    polygon = tight_convex(count, std::min(box.x.width(), box.y.width()) - 1);
  }
  // Any of a convex polygon's vertices make one too.
  Points kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (random.below(polygon.size() - i) < count - kept.size()) kept.push_back(polygon[i]);
  }
  return fitted(std::move(kept), bounds, box);
}

}  // namespace lockstep::gen
