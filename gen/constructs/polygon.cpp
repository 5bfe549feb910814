// `polygon(n, [-1e9, 1e9])` and `polygon(n, [0, 9], convex)`: a loop of lines `x y`.
//
// The points are drawn as any fields are. If they are no polygon as they come, they are mended.
#include "gen/constructs/geometry.hpp"
#include "gen/constructs/line.hpp"
#include "gen/constructs/loop.hpp"

namespace lockstep::gen {
namespace {

enum class Direction : std::int8_t { clockwise = -1, either = 0, counterclockwise = 1 };

class Polygon : public Loop {
 public:
  Polygon(Parser& parser, const FieldName& keyword, const Expr& vertices, SymbolId outline)
      : Loop(parser, keyword, Count(vertices)), outline_(outline) {
    Scanner& scanner = parser.scanner;
    if (!scanner.accept(",")) scanner.reject_unexpected("`,` and the coordinates' interval");
    auto line = std::make_unique<Line>(parser);
    const std::size_t start = scanner.offset();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      scanner.rewind(start);
      auto domain = Number::parse_interval(parser);
      domains_[axis] = domain.get();
      auto field = std::make_unique<SettledScalar>(
          parser, FieldName{axis == 0 ? "x" : "y", keyword.offset}, std::move(domain));
      Symbol& symbol = parser.scopes[axes_[axis] = field->id()];
      symbol.full_name = "polygon." + symbol.name;
      if (symbol.range.low < -max_coordinate || symbol.range.high > max_coordinate) {
        scanner.reject_at(start, "a polygon's coordinates must lie within 2e18 of 0");
      }
      line->add(std::move(field));
    }
    parse_options(parser);
    line->end(parser);
    body_ = std::move(line);
    parser.scopes.close();
  }

  void read(Reader& reader) const override {
    const Value count = count_.start_reading(reader, id_);
    Points points;
    for (Value index = 0; index < count; ++index) {
      read_repetition(reader, index);
      points.push_back({reader.cells().end()[-2].value, reader.cells().back().value});
    }
    if (const char* cause = objection(points)) {
      reader.reject(fmt::format("the polygon that ends here {}", cause));
    }
  }

  void emit(Emitter& emitter) const override {
    const std::string polygon = emitter.variable(id_) + "_points";
    emitter.comment(emitter.format()[id_].offset);
    emitter.line("Polygon {};", polygon);
    emit_repetitions(emitter, [&] {
      emitter.line("{}.add({}, {});", polygon, emitter.variable(axes_[0]),
                   emitter.variable(axes_[1]));
    });
    emitter.line("{}.finish({}, {}, {});", polygon, static_cast<int>(direction_), convex_,
                 no_collinear_);
  }

  bool build(Builder& builder) const override {
    const Symbol& loop = builder.format()[id_];
    const auto count = count_.build(builder, id_);
    if (!count) return false;
    const Box box{domains_[0]->range(builder.state()), domains_[1]->range(builder.state())};
    if (*count < 3 || box.x.width() < 2 || box.y.width() < 2) return builder.dead_end(loop.offset);
    const Wide places = box.x.width() * box.y.width();
    if (*count > places) return builder.run_dry(loop, places);

    Points points = wishes(builder, box, *count, take_lines(builder));
    if (objection(points) != nullptr) {
      if (builder.source().is_exhaustive()) return builder.dead_end(loop.offset);
      points = mended(builder, std::move(points), box);
    }
    if (std::ssize(points) < *count) {
      builder.add_waste(*count);
      return builder.run_dry(loop, std::ssize(points));
    }
    Draft settled;
    for (const auto [x, y] : points) {
      settled.insert(settled.end(), {{id_, 0}, {axes_[0], x}, {axes_[1], y}});
    }
    return build_settled(builder, settled);
  }

 private:
  void parse_options(Parser& parser) {
    while (parser.scanner.accept(",")) {
      const auto option =
          parse_option(parser, {"convex", "no_collinear", "clockwise", "either_direction"});
      convex_ |= option == "convex";
      no_collinear_ |= option == "no_collinear";
      if (option == "clockwise") direction_ = Direction::clockwise;
      if (option == "either_direction") direction_ = Direction::either;
    }
    parser.scanner.expect(")");
  }

  const char* objection(const Points& points) const {
    if (points.size() < 3) return "has fewer than 3 vertices";
    if (!is_simple(points)) return "touches or crosses itself";
    const bool runs_left = is_counterclockwise(points);
    if (direction_ == (runs_left ? Direction::clockwise : Direction::counterclockwise))
      return runs_left ? "runs counterclockwise" : "runs clockwise";
    if (convex_ && !always_turns_one_way(points)) return "is not strictly convex";
    return no_collinear_ && corners_of(points).size() < points.size()
               ? "has three neighbours in line"
               : nullptr;
  }

  Points wishes(Builder& builder, Box box, Value count, const Lines& lines) const {
    Points points;
    for (Value index = 0; index < count; ++index) {
      const auto line = index < std::ssize(lines) ? lines[index] : std::span<const Cell>{};
      const auto coordinate = [&](SymbolId id, Interval range) {
        const auto wish = std::ranges::find(line, id, &Cell::symbol);
        return wish != line.end()
                   ? range.nearest(wish->value)
                   : builder.source().draw(builder.format()[id], range, {index, count});
      };
      points.push_back({coordinate(axes_[0], box.x), coordinate(axes_[1], box.y)});
    }
    return points;
  }

  Points mended(Builder& builder, Points points, Box box) const {
    Random& random = builder.random();
    if (convex_) {
      points = convex_polygon(points, box, random);
    } else {
      const Value outline = builder.source().draw(builder.format()[outline_], {0, 2}, {});
      points = simple_polygon(std::move(points), box, static_cast<Outline>(outline), random);
    }
    if (no_collinear_) points = corners_of(points);
    if (direction_ == Direction::either ? random.one_in(2) : direction_ == Direction::clockwise)
      std::ranges::reverse(points);
    // Programs must not get to rely on where it starts.
    std::ranges::rotate(points, points.begin() + random.below(points.size()));
    return points;
  }

  SymbolId outline_;
  std::array<SymbolId, 2> axes_{};
  std::array<const Number*, 2> domains_{};
  Direction direction_ = Direction::counterclockwise;
  bool convex_ = false;
  bool no_collinear_ = false;
};

}  // namespace

ConstructPtr parse_polygon(Parser& parser) {
  const FieldName keyword{"polygon", parser.scanner.offset()};
  parser.scanner.accept_word(keyword.text);
  parser.scanner.expect("(");
  const Expr vertices = parse_whole_number(parser);
  parser.scopes.constrain(Expr::binary(Expr::Op::less_equal, Expr::number(3), vertices));
  const SymbolId outline = parser.scopes.declare(
      {.kind = Symbol::Kind::pattern_only, .name = "outline", .full_name = "polygon.outline"});
  return std::make_unique<Polygon>(parser, keyword, vertices, outline);
}

}  // namespace lockstep::gen
