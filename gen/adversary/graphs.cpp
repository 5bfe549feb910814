// Graphs and trees, on any repeated line that begins with two positions of one size.
#include <cmath>

#include "gen/adversary/canvas.hpp"

namespace lockstep::gen::adversary {
namespace {

/// Lines that hold an edge.
struct EdgeLines {
  const Symbol* from;
  const Symbol* vertices;
  /// What counts the lines. For a tree, that is `vertices`.
  const Symbol* edges;
  Fields weights;
};

std::vector<EdgeLines> edge_lines(const Format& format) {
  const auto is_end = [&](const Symbol& field) {
    return field.kind == Symbol::Kind::number && field.loop != no_symbol && !field.is_size &&
           !field.role.ends_range && !field.bounded_by.empty() &&
           format[field.bounded_by[0]].is_size;
  };
  std::vector<EdgeLines> found;
  for (std::size_t id = 0; id + 1 < format.symbols.size(); ++id) {
    const Symbol& from = format.symbols[id];
    const Symbol& to = format.symbols[id + 1];
    const Symbol* const edges = counter_of(format, from.loop);
    if (!is_end(from) || !is_end(to) || from.bounded_by[0] != to.bounded_by[0] || edges == nullptr)
      continue;
    Fields weights = quantities(format);
    std::erase_if(weights, [&](const Symbol* field) {
      return field->loop != from.loop || field->tag != from.tag;
    });
    found.push_back({&from, &format[from.bounded_by[0]], edges, weights});
    ++id;
  }
  return found;
}

/// If edges have several numbers, the first parameter says which is the length. That comes first.
std::optional<EdgeLines> weighted_graph(const Format& format, const Recipe& recipe) {
  for (EdgeLines& lines : edge_lines(format)) {
    Fields& weights = lines.weights;
    if (weights.empty() || lines.edges == lines.vertices) continue;
    std::swap(weights[0], weights[parameter(recipe, 0, {0, std::ssize(weights) - 1})]);
    return lines;
  }
  return std::nullopt;
}

std::optional<EdgeLines> any_graph(const Format& format) {
  for (const EdgeLines& lines : edge_lines(format)) {
    if (lines.edges != lines.vertices && lines.from->role.is_edge_end()) return lines;
  }
  return std::nullopt;
}

/// Vertices count from 0 here.
struct Arc {
  Value from = 0;
  Value to = 0;
  Wide weight = 0;
};

void write_arcs(Canvas& canvas, const EdgeLines& lines, const std::vector<Arc>& arcs) {
  const Wide base = lines.from->range.low;
  const Places column = canvas.column(*lines.from);
  for (std::size_t i = 0; i < std::min(arcs.size(), column.size()); ++i) {
    canvas.set(column[i], base + arcs[i].from);
    canvas.set(column[i] + 1, base + arcs[i].to);
  }
}

/// `arcs` lead away from vertex 0, and the last vertex is the far end. A format may name those two
/// on a line of their own; if not, the second parameter says whether the source is the first vertex
/// or the last.
Case write_graph(const Format& format, Recipe recipe, std::uint64_t seed, const EdgeLines& lines,
                 Value vertices, std::vector<Arc> arcs) {
  recipe.sizes[lines.vertices->full_name] = vertices;
  recipe.sizes[lines.edges->full_name] = std::ssize(arcs);
  Canvas canvas(format, recipe, seed);
  const bool is_flipped = parameter(recipe, 1, {0, 1}) == 1;
  const auto label = [&](Value vertex) { return is_flipped ? vertices - 1 - vertex : vertex; };
  for (Arc& arc : arcs) arc = {label(arc.from), label(arc.to), arc.weight};
  write_arcs(canvas, lines, arcs);
  for (const Symbol* weight : lines.weights) {
    const Places column = canvas.column(*weight);
    for (std::size_t i = 0; i < std::min(arcs.size(), column.size()); ++i)
      canvas.set(column[i], weight == lines.weights[0] ? arcs[i].weight : 1);
  }
  Value named = 0;
  for (const Symbol* field : positions(format)) {
    if (field->loop != lines.vertices->loop || field->bounded_by.empty() ||
        field->bounded_by[0] != lines.vertices->id)
      continue;
    for (const std::size_t at : canvas.column(*field))
      canvas.set(at, lines.from->range.low + label(named));
    named = vertices - 1;
  }
  return canvas.finish();
}

Value heaviest(const EdgeLines& lines) {
  return Interval{1, Wide{1} << 60}.nearest(lines.weights[0]->range.high);
}

Fields tree_fields(const Format& format) {
  Fields fields =
      format.select([](const Symbol& field) { return field.role.is_shape() && field.is_field(); });
  for (const EdgeLines& lines : edge_lines(format)) {
    if (lines.edges == lines.vertices && lines.from->role.is_edge_end())
      fields.push_back(lines.from);
  }
  return fields;
}

/// A path, and to each vertex one more edge: from two before it, or as a `fan` from the first. As a
/// `dead_end` it does not lead to the last vertex, which has an edge of its own.
enum Ladder { dead_end, fan, through, ladder_count };

enum TreeShape { legs_first, legs_last, broom, deep_side_paths, shape_count };

/// The parent of each vertex after the first.
std::vector<Value> parents_for(TreeShape shape, Value count) {
  std::vector<Value> parents;
  if (shape == deep_side_paths) {
    // Each is just deeper than the rest of the spine, which a choice by depth then leaves light.
    for (Value spine = 0, depth = static_cast<Value>(std::sqrt(2 * count)) + 1;
         std::ssize(parents) < count; --depth) {
      for (Value i = 0; i < depth; ++i) parents.push_back(i == 0 ? spine : std::ssize(parents));
      parents.push_back(spine);
      spine = std::ssize(parents);
    }
  }
  for (Value vertex = std::ssize(parents) + 1; vertex <= count; ++vertex) {
    const Value pair = (vertex - 1) / 2;
    parents.push_back(shape == broom        ? std::min(vertex - 1, count / 2)
                      : shape == legs_first ? 2 * pair
                                            : std::max<Value>(0, 2 * pair - 1));
  }
  parents.resize(count);
  return parents;
}

}  // namespace

std::vector<Recipe> weighted_graph_variants(const Format& format) {
  const auto lines = weighted_graph(format, {});
  return with_each_parameter(
      with_each_parameter({one_large_test(format)}, lines ? std::ssize(lines->weights) : 0), 2);
}

/// Weights are 1 across the grid and random along it. Rows run either way in turn, so that it is
/// the same graph, and a simple one, whether or not edges are directed.
Case narrow_grid(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  constexpr Value width = 10;
  const auto lines = weighted_graph(format, recipe);
  if (!lines) return Canvas(format, recipe, seed).finish();
  const Value vertices = std::min(room_for(*lines->vertices, recipe),
                                  room_for(*lines->edges, recipe) * width / (2 * width - 1));
  Random random(seed);
  std::vector<Arc> arcs;
  for (Value vertex = 1; vertex < vertices; ++vertex) {
    if (vertex >= width)
      arcs.push_back({vertex - width, vertex, random.between(1, heaviest(*lines))});
    if (vertex % width != 0)
      arcs.push_back(vertex / width % 2 == 0 ? Arc{vertex - 1, vertex, 1}
                                             : Arc{vertex, vertex - 1, 1});
  }
  random.shuffle(arcs);
  return write_graph(format, recipe, seed, *lines, vertices, std::move(arcs));
}

/// Each improvement of the hub costs a visit to all its leaves.
Case path_and_hub(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto lines = weighted_graph(format, recipe);
  if (!lines) return Canvas(format, recipe, seed).finish();
  const Value vertices =
      std::min(room_for(*lines->vertices, recipe), 2 * room_for(*lines->edges, recipe) / 3);
  const Value hub = std::min(vertices / 2, heaviest(*lines) / 3);
  std::vector<Arc> arcs;
  for (Value vertex = 0; vertex < hub; ++vertex) {
    if (vertex > 0) arcs.push_back({vertex - 1, vertex, 1});
    arcs.push_back({vertex, hub, heaviest(*lines) - 2 * vertex});
  }
  for (Value leaf = hub + 1; leaf < vertices; ++leaf) arcs.push_back({hub, leaf, 1});
  Random(seed).shuffle(arcs);
  return write_graph(format, recipe, seed, *lines, vertices, std::move(arcs));
}

std::vector<Recipe> ladder_variants(const Format& format) {
  return with_each_parameter({one_large_test(format)}, any_graph(format) ? ladder_count : 0);
}

/// The parameter is a Ladder. Every edge leads away from the first vertex.
Case ladder(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto lines = any_graph(format);
  if (!lines) return Canvas(format, recipe, seed).finish();
  const auto form = static_cast<Ladder>(parameter(recipe, 0, {0, ladder_count - 1}));
  const Value vertices =
      std::min(room_for(*lines->vertices, recipe), room_for(*lines->edges, recipe) / 2 + 1);
  std::vector<Arc> arcs;
  // From the far end, so that a queue meets each vertex before the one that improves it.
  for (Value vertex = vertices - 1; vertex > 0; --vertex) {
    const bool is_cut_off = form == dead_end && vertex == vertices - 1;
    arcs.push_back({is_cut_off ? 0 : vertex - 1, vertex, 1});
    if (vertex > 1 && !is_cut_off) arcs.push_back({form == fan ? 0 : vertex - 2, vertex, 2});
  }
  return write_graph(format, recipe, seed, *lines, vertices, std::move(arcs));
}

std::vector<Recipe> chain_variants(const Format& format) {
  Fields fields;
  for (const EdgeLines& lines : edge_lines(format)) {
    if (lines.edges != lines.vertices) fields.push_back(lines.from);
  }
  return with_each_parameter(with_each_parameter(led_by_each_operation(format, fields), 2), 2);
}

/// The parameters say whether it starts from the last vertex, and whether the new vertex comes
/// first.
Case chain(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  Canvas canvas(format, recipe, seed);
  const std::vector<EdgeLines> all = edge_lines(format);
  const auto leading = std::ranges::find_if(all, [&](const EdgeLines& lines) {
    const SymbolId tag = lines.from->tag;
    return lines.edges != lines.vertices &&
           (tag == no_symbol || recipe.phases[0].mix.contains(format[tag].name));
  });
  if (leading == all.end() || canvas.column(*leading->vertices).empty()) return canvas.finish();
  const Value vertices = canvas.cells()[canvas.column(*leading->vertices)[0]].value;
  const auto label = [&](Value vertex) {
    return parameter(recipe, 0, {0, 1}) == 1 ? vertices - 1 - vertex : vertex;
  };
  // Every later line asks about the vertex that was joined first.
  for (const Symbol* field : positions(format)) {
    const bool is_second_end = std::ranges::count(all, field->id - 1, [](const EdgeLines& lines) {
                                 return lines.from->id;
                               }) > 0;
    if (is_second_end || field->kind != Symbol::Kind::number) continue;
    for (const std::size_t at : canvas.column(*field)) canvas.set(at, field->range.low + label(0));
  }
  std::vector<Arc> arcs;
  const auto length = static_cast<Value>(canvas.column(*leading->from).size() * 3 / 4);
  for (Value vertex = 1; vertex < std::min(vertices, length); ++vertex) {
    arcs.push_back({label(vertex - 1), label(vertex)});
    if (parameter(recipe, 1, {0, 1}) == 1) std::swap(arcs.back().from, arcs.back().to);
  }
  write_arcs(canvas, *leading, arcs);
  return canvas.finish();
}

std::vector<Recipe> tree_variants(const Format& format) {
  return with_each_parameter({one_large_test(format)},
                             tree_fields(format).empty() ? 0 : shape_count);
}

/// The parameter is a TreeShape. The root is the first vertex, and children come in order.
Case lopsided_tree(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  Canvas canvas(format, recipe, seed);
  for (const Symbol* field : tree_fields(format)) {
    for (const Places& run : canvas.runs(*field)) {
      const auto parents = parents_for(
          static_cast<TreeShape>(parameter(recipe, 0, {0, shape_count - 1})), std::ssize(run));
      for (std::size_t i = 0; i < run.size(); ++i) {
        canvas.set(run[i], field->range.low + parents[i]);
        if (field->role.is_edge_end()) canvas.set(run[i] + 1, field->range.low + i + 1);
      }
    }
  }
  return canvas.finish();
}

}  // namespace lockstep::gen::adversary
