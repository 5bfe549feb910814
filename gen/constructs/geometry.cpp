// Judging polygons. gen/validator/prelude.cpp.in has the same tests.
#include "gen/constructs/geometry.hpp"

#include <set>

namespace lockstep::gen {
namespace {

/// An edge, with its lesser end first.
struct Segment {
  Point from;
  Point to;
};

/// Whether they meet anywhere but in an end of both.
bool collide(Segment a, Segment b) {
  const int from_side = turn(a.from, a.to, b.from);
  const int to_side = turn(a.from, a.to, b.to);
  if (from_side == 0 && to_side == 0) return std::max(a.from, b.from) < std::min(a.to, b.to);
  if (a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to) return false;
  return from_side * to_side <= 0 && turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) <= 0;
}

/// The order of edges along a sweep line that crosses both. Those that overlap are equal.
struct IsBelow {
  bool operator()(Segment a, Segment b) const {
    const bool swapped = b.from < a.from;
    if (swapped) std::swap(a, b);
    int side = turn(a.from, a.to, b.from);
    if (side == 0) side = turn(a.from, a.to, b.to);
    return swapped ? side < 0 : side > 0;
  }
};

/// Shamos and Hoey's sweep: the first two edges to collide are neighbours on the line before it.
class Sweep {
 public:
  explicit Sweep(std::size_t edges) : places_(edges) {}

  /// Each is false at a collision.
  bool enter(std::size_t edge, Segment segment) {
    const auto [place, is_new] = crossed_.insert(segment);
    places_[edge] = place;
    return is_new && is_clear_below(place) && is_clear_below(std::next(place));
  }
  bool leave(std::size_t edge) { return is_clear_below(crossed_.erase(places_[edge])); }

 private:
  using Crossed = std::set<Segment, IsBelow>;

  bool is_clear_below(Crossed::iterator place) const {
    return place == crossed_.begin() || place == crossed_.end() ||
           !collide(*std::prev(place), *place);
  }

  Crossed crossed_;
  std::vector<Crossed::iterator> places_;
};

int turn_at(const Points& polygon, std::size_t i) {
  const std::size_t n = polygon.size();
  return turn(polygon[(i + n - 1) % n], polygon[i], polygon[(i + 1) % n]);
}

}  // namespace

bool is_simple(const Points& polygon) {
  const std::size_t n = polygon.size();
  std::vector<std::pair<Point, std::size_t>> order;
  for (const Point point : polygon) order.emplace_back(point, order.size());
  std::ranges::sort(order);
  const auto point_of = &std::pair<Point, std::size_t>::first;
  if (n < 3 || std::ranges::adjacent_find(order, {}, point_of) != order.end()) return false;
  Sweep sweep(n);
  for (const auto& [point, i] : order) {
    const std::size_t previous = (i + n - 1) % n;
    const std::pair<std::size_t, Point> edges[] = {{previous, polygon[previous]},
                                                   {i, polygon[(i + 1) % n]}};
    for (const auto& [edge, far_end] : edges) {
      if (far_end < point && !sweep.leave(edge)) return false;
    }
    for (const auto& [edge, far_end] : edges) {
      if (point < far_end && !sweep.enter(edge, {point, far_end})) return false;
    }
  }
  return true;
}

bool is_counterclockwise(const Points& polygon) {
  return turn_at(polygon, std::ranges::min_element(polygon) - polygon.begin()) > 0;
}

bool always_turns_one_way(const Points& polygon) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (turn_at(polygon, i) * turn_at(polygon, 0) <= 0) return false;
  }
  return true;
}

Points corners_of(const Points& polygon) {
  Points corners;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (turn_at(polygon, i) != 0) corners.push_back(polygon[i]);
  }
  return corners;
}

}  // namespace lockstep::gen
