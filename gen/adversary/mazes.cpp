// One long corridor, in any string that is repeated to make a grid.
#include "gen/adversary/canvas.hpp"

namespace lockstep::gen::adversary {
namespace {

enum Winding { by_rows, by_diagonals, spiral, by_columns, winding_count };

struct Grid {
  const Symbol* row;
  /// Ranks in its alphabet.
  Value floor;
  Value wall;
};

/// Those whose alphabet has one of the usual pairs of a floor and a wall.
std::optional<Grid> grid_of(const Format& format) {
  for (const Symbol* row : format.select(&Symbol::is_string)) {
    if (counter_of(format, row->id) == nullptr || row->id == 0) continue;
    const Symbol& rows = format[row->id - 1];
    if (rows.kind != Symbol::Kind::loop || rows.last != row->id) continue;
    const auto rank_of = [&](const char& c) {
      return std::ranges::find(row->codes, token_code({&c, 1})) - row->codes.begin();
    };
    for (const std::string_view pair : {".#", ".*", ".X", ".x", "01"}) {
      if (std::max(rank_of(pair[0]), rank_of(pair[1])) < std::ssize(row->codes))
        return Grid{row, rank_of(pair[0]), rank_of(pair[1])};
    }
  }
  return std::nullopt;
}

/// The first cell and the last are always floor, and joined.
bool is_wall(Winding winding, Value i, Value j, Value height, Value width) {
  if (winding == by_columns) return is_wall(by_rows, j, i, width, height);
  if (winding == by_rows) return i % 2 == 1 && i < height - 1 && j != (i % 4 == 1 ? width - 1 : 0);
  if (winding == by_diagonals) {
    const bool is_gap = (i + j) % 2 == 0 ? i == 0 || j == width - 1 : j == 0 || i == height - 1;
    return (i + j) % 3 == 2 && i + j < height + width - 2 && !is_gap;
  }
  const Value ring = std::min({i, j, height - 1 - i, width - 1 - j});
  return (ring % 2 == 1) != (j == ring && i == ring + 1 && i < height - 1 - ring);
}

/// The cells of the floor, by their distance from the first.
std::vector<std::pair<Value, Value>> corridor(Winding winding, Value height, Value width) {
  std::vector<std::pair<Value, Value>> cells = {{0, 0}};
  std::vector<bool> is_seen(height * width);
  is_seen[0] = true;
  for (std::size_t next = 0; next < cells.size(); ++next) {
    const auto [i, j] = cells[next];
    for (const auto& [y, x] : {std::pair{i + 1, j}, {i - 1, j}, {i, j + 1}, {i, j - 1}}) {
      if (y < 0 || x < 0 || y == height || x == width || is_seen[y * width + x]) continue;
      is_seen[y * width + x] = true;
      if (!is_wall(winding, y, x, height, width)) cells.emplace_back(y, x);
    }
  }
  return cells;
}

}  // namespace

std::vector<Recipe> maze_variants(const Format& format) {
  return with_each_parameter({one_large_test(format)}, grid_of(format) ? winding_count : 0);
}

/// The parameter is a Winding. Other characters that the format demands, such as a start and a
/// goal, go to the corridor's two ends in turn.
Case winding_corridor(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto grid = grid_of(format);
  if (!grid) return Canvas(format, recipe, seed).finish();
  Recipe bare = recipe;
  bare.patterns[grid->row->full_name] = {Pattern::Kind::nth, grid->floor + 1};
  Canvas canvas(format, bare, seed);
  std::vector<Places> rows = canvas.runs(*grid->row);
  const auto is_ragged = [&](const Places& row) { return row.size() != rows[0].size(); };
  rows.erase(std::ranges::find_if(rows, is_ragged), rows.end());
  if (rows.empty()) return canvas.finish();

  std::vector<Value> demanded;
  for (const Places& row : rows) {
    for (const std::size_t at : row) {
      const Value rank = canvas.cells()[at].value;
      if (rank != grid->floor && rank != grid->wall) demanded.push_back(rank);
      canvas.set(at, grid->wall);
    }
  }
  std::ranges::sort(demanded);
  const auto winding = static_cast<Winding>(parameter(recipe, 0, {0, winding_count - 1}));
  const auto cells = corridor(winding, std::ssize(rows), std::ssize(rows[0]));
  for (const auto& [i, j] : cells) canvas.set(rows[i][j], grid->floor);
  for (std::size_t k = 0; k < std::min(demanded.size(), cells.size()); ++k) {
    const auto [i, j] = cells[k % 2 == 0 ? k / 2 : cells.size() - 1 - k / 2];
    canvas.set(rows[i][j], demanded[k]);
  }
  return canvas.finish();
}

}  // namespace lockstep::gen::adversary
