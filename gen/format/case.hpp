#pragma once

#include <cstdint>
#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

/// Indexes Format::symbols. Ids follow the order of the format's text, so the symbols of a block
/// form one run of ids, and "id < x" means "comes before x".
using SymbolId = std::int32_t;
inline constexpr SymbolId no_symbol = -1;

/// One value of an input: a number, a list element, a character's or token's rank among those
/// allowed, or the marker that opens a repetition and holds its number.
struct Cell {
  SymbolId symbol = no_symbol;
  Value value = 0;

  bool operator==(const Cell&) const = default;
};

/// A legal input, as its cells in reading order. Flat, so that copying and splicing are cheap.
using Case = std::vector<Cell>;

/// Cells after an edit. They may break any rule: `build` takes them as wishes.
using Draft = std::vector<Cell>;

/// No case grows past this, whatever its format allows.
inline constexpr Value max_cells = 32'000'000;

}  // namespace lockstep::gen
