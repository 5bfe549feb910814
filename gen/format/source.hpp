#pragma once

#include <span>

#include "gen/format/state.hpp"

namespace lockstep::gen {

/// Where a builder gets the values that its draft lacks. This one gives the simplest.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// A member of the non-empty `range`, for `symbol` at that point of its loop.
  virtual Value draw(const Symbol& /*symbol*/, Interval range, Progress /*at*/) {
    return range.nearest(0);
  }

  /// What the draw for a `pick` is a rank in. With `again` there is none, if it can be helped.
  enum class Order : std::uint8_t { by_value, by_age, again };
  virtual Order order(const Symbol& /*symbol*/, Progress /*at*/) { return Order::by_value; }

  /// An index into `tags`, the alternatives of a choice that are not yet known to be unavailable.
  virtual std::size_t pick(std::span<const SymbolId> /*tags*/, Progress /*at*/) { return 0; }

  /// Whether the draws for `symbol` have no pattern.
  virtual bool is_uniform(const Symbol& /*symbol*/) const { return false; }

  /// Whether every sequence of draws gets its turn. Trying again would then only make duplicates.
  virtual bool is_exhaustive() const { return false; }
};

}  // namespace lockstep::gen
