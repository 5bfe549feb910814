#include "gen/format/quotas.hpp"

#include "gen/format/estimate.hpp"

namespace lockstep::gen {

Value Quotas::steer(const State& state, const Symbol& field, Interval range, Value value,
                    Random* spread) {
  const Value left = gather(state, field, range);
  value =
      spread != nullptr ? scattered(field, range, value, left, *spread) : postponed(value, left);
  // Quotas know only bounds. This meets the rest, such as `!=` or two counts being equal.
  const auto is_hopeful = [&](Value candidate) {
    const Wide meaning = field.codes.empty() ? candidate : field.codes[candidate];
    return may_hold(state, field, {meaning, meaning});
  };
  if (is_hopeful(value)) return value;
  for (const Quota& quota : quotas_) {
    if (is_hopeful(quota.target)) return quota.target;
  }
  if (const auto other = uncounted(range, value); other && is_hopeful(*other)) return *other;
  for (Value rank = range.nearest(0); !field.codes.empty() && rank <= range.high; ++rank) {
    if (is_hopeful(rank)) return rank;
  }
  return value;
}

Value Quotas::gather(const State& state, const Symbol& field, Interval range) {
  quotas_.clear();
  const Feed* first = nullptr;
  for (const Feed& feed : field.uses.feeds) {
    const auto& counted = state.format()[feed.aggregate].aggregate->counted;
    // Only counts over the same draws compete for them.
    if (!counted || (first != nullptr && first->loops != feed.loops)) continue;
    if (first == nullptr) first = &feed;
    Wide target = state.evaluate(*counted);
    if (!field.codes.empty()) target = std::ranges::find(field.codes, target) - field.codes.begin();
    if (!range.contains(target)) continue;
    Allowance& allowance = allowances_[feed.aggregate];
    if (allowance.run != state.run_of(feed.aggregate)) {
      allowance = {state.run_of(feed.aggregate), hopeful_totals(state, field, feed.aggregate)};
    }
    const Wide so_far = state.value(feed.aggregate);
    const Interval need{std::max<Wide>(0, allowance.total.low - so_far),
                        allowance.total.high - so_far};
    const auto same = std::ranges::find(quotas_, target, &Quota::target);
    if (same == quotas_.end()) {
      quotas_.push_back({static_cast<Value>(target), need});
    } else {
      same->need = same->need & need;
    }
  }
  return first == nullptr ? 1 : Interval{1, max_cells}.nearest(feeds_left(state, field, *first));
}

Value Quotas::scattered(const Symbol& field, Interval range, Value value, Value left,
                        Random& random) const {
  Wide lot = random.between(0, left - 1);
  for (const Quota& quota : quotas_) {
    lot -= quota.need.low;
    if (lot < 0) return quota.target;
  }
  // The pattern may use up the slack, but not all of it at the start.
  const Quota* own = quota_of(value);
  if (own == nullptr || own->need.high >= left ||
      random.between(0, left - 1) < 4 * (own->need.high - own->need.low)) {
    return value;
  }
  const Value start = field.codes.empty() ? value : random.between(range.low, range.high);
  return uncounted(range, start).value_or(value);
}

Value Quotas::postponed(Value value, Value left) const {
  Wide owed = 0;
  for (const Quota& quota : quotas_) owed += quota.need.low;
  const Quota* own = quota_of(value);
  if (owed < left || (own != nullptr && own->need.low > 0)) return value;
  return std::ranges::find_if(quotas_, [](const Quota& q) { return q.need.low > 0; })->target;
}

const Quotas::Quota* Quotas::quota_of(Value value) const {
  const auto found = std::ranges::find(quotas_, value, &Quota::target);
  return found == quotas_.end() ? nullptr : &*found;
}

std::optional<Value> Quotas::uncounted(Interval range, Value start) const {
  for (std::size_t tries = 0; tries <= quotas_.size(); ++tries) {
    if (quota_of(start) == nullptr) return start;
    start = range.nearest(start == range.high ? range.low : Wide{start} + 1);
  }
  return std::nullopt;
}

}  // namespace lockstep::gen
