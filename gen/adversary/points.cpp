// Sets of points, in any two neighbouring quantities that repeat alike.
#include <cmath>
#include <numeric>

#include "gen/adversary/canvas.hpp"

namespace lockstep::gen::adversary {
namespace {

struct Point {
  Wide x = 0;
  Wide y = 0;
};

/// The fields for x, each with its y next.
Fields abscissas(const Format& format) {
  const Fields all = quantities(format);
  Fields found;
  for (std::size_t i = 0; i + 1 < all.size(); ++i) {
    const Symbol& x = *all[i];
    const Symbol& y = *all[i + 1];
    const bool are_lists = x.kind == Symbol::Kind::sequence && y.kind == x.kind &&
                           counter_of(format, x.id) == counter_of(format, y.id);
    const bool are_weights = x.id > 0 && format[x.id - 1].role.is_edge_end();
    if (y.id != x.id + 1 || y.role.ends_range || are_weights ||
        !(are_lists || (x.loop == y.loop && x.loop != no_symbol)))
      continue;
    found.push_back(&x);
    ++i;
  }
  return found;
}

/// `place` gives so many points within the square from 0 to `side`, and they are shuffled.
Case fill_points(
    const Format& format, const Recipe& recipe, std::uint64_t seed,
    const std::function<std::vector<Point>(std::size_t count, Value side, Random& random)>& place) {
  Canvas canvas(format, recipe, seed);
  for (const Symbol* x : abscissas(format)) {
    const Symbol& y = format[x->id + 1];
    const auto xs = canvas.runs(*x);
    const auto ys = canvas.runs(y);
    const Value side =
        Interval{1, Wide{1} << 60}.nearest(std::min(x->range.width(), y.range.width()) - 1);
    for (std::size_t run = 0; run < std::min(xs.size(), ys.size()); ++run) {
      std::vector<Point> points =
          place(std::min(xs[run].size(), ys[run].size()), side, canvas.random());
      canvas.random().shuffle(points);
      for (std::size_t i = 0; i < points.size(); ++i) {
        canvas.set(xs[run][i], x->range.low + points[i].x);
        canvas.set(ys[run][i], y.range.low + points[i].y);
      }
    }
  }
  return canvas.finish();
}

/// A strictly convex polygon with up to `count` corners: the shortest steps in different
/// directions, by angle, stretched to fill the square.
std::vector<Point> convex_polygon(std::size_t count, Value side) {
  std::vector<Point> steps;
  Wide width = 0;
  for (Value length = 1; 4 * steps.size() < count && width + length <= side; ++length) {
    for (Value dx = 1; dx <= length && 4 * steps.size() < count && width + length <= side; ++dx) {
      if (std::gcd(dx, length) != 1) continue;
      steps.push_back({dx, length - dx});
      width += length;
    }
  }
  std::ranges::sort(steps, [](Point a, Point b) { return a.x * b.y > a.y * b.x; });
  const Wide stretch = side / std::max<Wide>(1, width);
  Point at;
  for (const Point step : steps) at.x += step.y * stretch;
  std::vector<Point> corners;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (Point& step : steps) {
      if (corners.size() < count) corners.push_back(at);
      at = {at.x + step.x * stretch, at.y + step.y * stretch};
      step = {-step.y, step.x};
    }
  }
  return corners;
}

/// For a step with no common divisor: another, no longer, whose cross product with it is 1 or -1.
/// It is the last but one of the step's convergents.
Point beside(Point step) {
  Point before{1, 0};
  Point latest{0, 1};
  for (Wide a = step.y < 0 ? -step.y : step.y, b = step.x < 0 ? -step.x : step.x; b != 0;
       a = std::exchange(b, a % b))
    before = std::exchange(latest, {a / b * latest.x + before.x, a / b * latest.y + before.y});
  return {step.x < 0 ? -before.x : before.x, step.y < 0 ? -before.y : before.y};
}

/// On the segment, or as near to either side of it as integers allow.
Point grazing(Point from, Point to, Random& random) {
  const Value steps =
      std::gcd(static_cast<Value>(to.x - from.x), static_cast<Value>(to.y - from.y));
  if (steps == 0) return from;
  const Point step{(to.x - from.x) / steps, (to.y - from.y) / steps};
  const Point near = beside(step);
  const Point off = random.pick(std::array{Point{}, near, Point{step.x - near.x, step.y - near.y}});
  const Value along = random.between(0, steps - 1);
  return {from.x + along * step.x + off.x, from.y + along * step.y + off.y};
}

}  // namespace

std::vector<Recipe> point_variants(const Format& format) {
  return abscissas(format).empty() ? std::vector<Recipe>{} : std::vector{one_large_test(format)};
}

Case hull_points(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_points(format, recipe, seed, [](std::size_t count, Value side, Random& random) {
    std::vector<Point> points = convex_polygon(count, side);
    while (points.size() < count)
      points.push_back(
          {random.between(side / 3, side - side / 3), random.between(side / 3, side - side / 3)});
    return points;
  });
}

/// On one line, or on the sides of a polygon with a few corners.
Case collinear_points(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_points(format, recipe, seed, [](std::size_t count, Value side, Random& random) {
    const Value parts = std::min<Value>(side, 2 * static_cast<Value>(count));
    const Value coarse = random.one_in(2) ? 1 : side / parts;
    std::vector<Point> corners(random.between(2, 4));
    const auto coordinate = [&] { return random.between(0, coarse) * (side / parts / coarse); };
    for (Point& corner : corners) corner = {coordinate(), coordinate()};
    std::vector<Point> points;
    while (points.size() < count) {
      const std::size_t edge = random.below(corners.size());
      const Point from = corners[edge];
      const Point to = corners[(edge + 1) % corners.size()];
      const Wide along = random.one_in(count / 2 + 1) ? 0 : random.between(0, parts);
      points.push_back(
          {from.x * parts + (to.x - from.x) * along, from.y * parts + (to.y - from.y) * along});
    }
    return points;
  });
}

Case grid_points(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_points(format, recipe, seed, [](std::size_t count, Value side, Random& random) {
    const Value columns = std::min<Value>(side, 1 + static_cast<Value>(std::sqrt(count)));
    const Value jitter = random.between(0, 1);
    std::vector<Point> points;
    for (Value i = 0; i < std::max<Value>(count, (columns + 1) * (columns + 1)); ++i) {
      points.push_back({i % (columns + 1) * (side / columns) + random.between(-jitter, jitter),
                        i / (columns + 1) * (side / columns) + random.between(-jitter, jitter)});
    }
    random.shuffle(points);
    points.resize(count);
    return points;
  });
}

/// A cluster in each corner. Seen from the centre, neighbours have a cross product of 1, so angles
/// differ from 0, a right angle or a straight one by less than floating point can tell.
Case near_parallel_points(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return fill_points(format, recipe, seed, [](std::size_t count, Value side, Random& random) {
    const Value centre = side / 2;
    std::vector<Point> points;
    while (points.size() < count) {
      const Value reach = centre - random.between(0, std::min<Value>(centre / 2, count));
      Point offset{reach, reach - 1};
      for (auto turns = random.below(4); turns > 0; --turns) offset = {-offset.y, offset.x};
      points.push_back({centre + offset.x, centre + offset.y});
    }
    return points;
  });
}

/// The first few points stay as they were drawn, and all later ones graze the sides that they span.
/// If there are several sets of points, such as a polygon and queries, the first has only those
/// few.
Case grazing_points(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  constexpr Value most_corners = 6;
  const Fields sets = abscissas(format);
  Recipe few = recipe;
  if (const Symbol* const size = sets.size() > 1 ? counter_of(format, sets[0]->loop) : nullptr;
      size != nullptr && size != counter_of(format, sets[1]->loop))
    few.sizes[size->full_name] = std::min(most_corners, recipe.size_of(*size));
  Canvas canvas(format, few, seed);
  std::vector<Point> corners;
  for (const Symbol* x : sets) {
    const Places xs = canvas.column(*x);
    const Places ys = canvas.column(format[x->id + 1]);
    for (std::size_t i = 0; i < std::min(xs.size(), ys.size()); ++i) {
      if (corners.empty() || (x == sets[0] && std::ssize(corners) < most_corners)) {
        corners.push_back({canvas.cells()[xs[i]].value, canvas.cells()[ys[i]].value});
        continue;
      }
      const std::size_t side = canvas.random().below(corners.size());
      const Point point =
          grazing(corners[side], corners[(side + 1) % corners.size()], canvas.random());
      canvas.set(xs[i], point.x);
      canvas.set(ys[i], point.y);
    }
  }
  return canvas.finish();
}

}  // namespace lockstep::gen::adversary
