#include "gen/recipe/enumerate.hpp"

#include "base/hash.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/writer.hpp"

namespace lockstep::gen {

class Enumerator::OdometerSource : public Source {
 public:
  explicit OdometerSource(Enumerator& owner) : owner_(owner), left_(owner.level_) {}

  bool used_whole_level() const { return left_ == 0; }

  Value draw(const Symbol& symbol, Interval range, Progress /*at*/) override {
    if (symbol.is_size) return draw_size(range);
    // An edge may need any vertex, or the graph could never be connected.
    if (range.width() <= owner_.widest_ || symbol.role.is_edge_end())
      return owner_.odometer_.draw(range);
    owner_.complete_ = false;
    const Value turn = owner_.odometer_.draw({0, owner_.widest_ - 1});
    if (turn == owner_.widest_ - 1) return range.nearest(range.high);
    if (turn == owner_.widest_ - 2 && range.low < 0) return range.nearest(range.low);
    return range.nearest(Wide{range.nearest(-1)} + turn);
  }

  std::size_t pick(std::span<const SymbolId> tags, Progress /*at*/) override {
    return owner_.odometer_.draw({0, std::ssize(tags) - 1});
  }

  bool is_exhaustive() const override { return true; }

 private:
  Value draw_size(Interval range) {
    range.high = range.nearest(owner_.size_limit_ - 1 - total_);
    if (range.high > range.low + left_) owner_.higher_level_exists_ = true;
    const Value size = owner_.odometer_.draw({range.low, range.nearest(range.low + left_)});
    left_ -= size - range.low;
    total_ += size;
    return size;
  }

  Enumerator& owner_;
  Wide left_;
  Wide total_ = 0;
};

std::optional<Case> Enumerator::next() {
  // Starting a builder costs about this much, however soon it fails.
  constexpr Value least_cells = 20;
  for (const Value limit = wasted_ + patience_in_cells; !finished_;) {
    OdometerSource source(*this);
    Builder builder(format_, {}, source, 0);
    std::optional<Case> input = builder.run(1);
    if (!odometer_.advance()) {
      ++level_;
      finished_ = !std::exchange(higher_level_exists_, false);
    }
    if (input && source.used_whole_level() && format_.size_of(*input) < size_limit_ &&
        seen_.insert(hash_of(write(format_, *input))).second) {
      return input;
    }
    wasted_ += input ? least_cells + std::ssize(*input) : std::max(least_cells, builder.wasted());
    if (wasted_ > limit && !finished_) {
      complete_ = false;
      finished_ = true;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::gen
