#pragma once

#include <cstdint>
#include <vector>

#include "gen/format/interval.hpp"
#include "gen/format/invariant.hpp"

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

/// Cells in reading order, which may break any rule. Flat, so that copying and splicing are cheap.
using Draft = std::vector<Cell>;

/// The cells of a legal input. To change one, edit its `draft()` and `repair` that.
class Case {
 public:
  std::size_t size() const { return cells_.size(); }
  bool empty() const { return cells_.empty(); }
  const Cell& operator[](std::size_t at) const { return cells_[at]; }
  Draft::const_iterator begin() const { return cells_.begin(); }
  Draft::const_iterator end() const { return cells_.end(); }
  Draft draft() const { return cells_; }
  bool operator==(const Case&) const = default;

 private:
  friend class Builder;
  friend class Reader;
  explicit Case(Draft cells) : cells_(std::move(cells)) {}

  Draft cells_;
};

/// No case grows past this, whatever its format allows.
inline constexpr Value max_cells = 32'000'000;

}  // namespace lockstep::gen
