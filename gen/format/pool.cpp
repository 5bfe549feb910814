#include "gen/format/pool.hpp"

namespace lockstep::gen {
namespace {

constexpr Interval tiebreaks{INT32_MIN, INT32_MAX};

RankedList::Entry entry_of(std::size_t id, const Member& member) {
  return {key_of(member[0]), static_cast<std::int32_t>(tiebreaks.nearest(key_of(member[1]))),
          static_cast<std::uint32_t>(id)};
}

/// The run of `row` that holds `value`, or the end.
template <class Runs>
auto run_around(Runs& runs, std::uint64_t row, Value value) {
  auto run = runs.upper_bound({row, value});
  if (run == runs.begin()) return runs.end();
  --run;
  return run->first.first == row && run->second >= value ? run : runs.end();
}

}  // namespace

void Pool::restart(std::size_t columns) {
  columns_ = columns;
  parts_.clear();
  changes_.clear();
  by_value_ = {};
  by_age_.reset();
  runs_.clear();
  latest_pick.reset();
}

bool Pool::has(const Member& member) const {
  const Member stored = canonical(member);
  const auto* entry = by_value_.entry(place_of(stored, 0));
  return entry != nullptr && std::is_eq(compare(*entry, stored));
}

bool Pool::add(const Member& member) {
  const Member stored = canonical(member);
  if (!takes(stored)) return false;
  const std::size_t id = parts_.size() / columns_;
  parts_.insert(parts_.end(), stored.begin(), stored.begin() + columns_);
  changes_.push_back({id, true});
  enter(id, stored);
  return true;
}

bool Pool::remove(const Member& member) {
  const Member stored = canonical(member);
  const RankedList::Place place = place_of(stored, 0);
  const auto* entry = by_value_.entry(place);
  if (entry == nullptr || std::is_neq(compare(*entry, stored))) return false;
  changes_.push_back({entry->id, false});
  leave(place);
  return true;
}

void Pool::undo_latest_change() {
  // What came before `restart` is gone already.
  if (changes_.empty()) return;
  const auto [id, added] = changes_.back();
  changes_.pop_back();
  if (added) {
    leave(place_of(member_of(id), id));
    parts_.resize(id * columns_);
  } else {
    enter(id, member_of(id));
  }
}

Member Pool::by_age(Value rank) {
  if (!by_age_) {
    by_age_.emplace();
    for (Value i = 0; i < size(); ++i) {
      const std::size_t id = by_value_.at(i).id;
      by_age_->insert(place_by_age(id), entry_of(id, {}));
    }
  }
  return member_of(by_age_->at(rank).id);
}

Value Pool::rank_near(const Member& member) {
  const Member stored = canonical(member);
  const RankedList::Place place = place_of(stored, 0);
  const Value rank = by_value_.rank(place);
  const auto* above = by_value_.entry(place);
  if (above == nullptr) return rank - 1;
  const Wide key = key_of(stored[0]);
  if (rank == 0 || above->key == key) return rank;
  return key - by_value_.at(rank - 1).key <= above->key - key ? rank - 1 : rank;
}

std::optional<Value> Pool::nearest_absent(Member member, std::size_t column, Interval range) {
  const Wide value = member[column];
  // In a sparse pool a neighbour will do, and the runs need never be kept.
  for (const int step : {0, 1, -1, 2, -2}) {
    if (step != 0 && runs_.contains(column)) break;
    member[column] = value + step;
    if (range.contains(member[column]) && !has(member)) return key_of(member[column]);
  }
  const auto run = run_around(runs_in(column), row_of(member, column), key_of(value));
  const Wide below = Wide{run->first.second} - 1;
  const Wide above = Wide{run->second} + 1;
  if (range.contains(above) && (!range.contains(below) || above - value <= value - below)) {
    return key_of(above);
  }
  return range.contains(below) ? std::optional(key_of(below)) : std::nullopt;
}

Member Pool::member_of(std::size_t id) const {
  Member member{};
  std::copy_n(parts_.begin() + id * columns_, columns_, member.begin());
  return member;
}

std::strong_ordering Pool::compare(const RankedList::Entry& entry, const Member& member) const {
  auto order = entry.key <=> key_of(member[0]);
  if (std::is_neq(order) || columns_ == 1) return order;
  const bool is_exact = entry.tiebreak > tiebreaks.low && entry.tiebreak < tiebreaks.high;
  if (is_exact) order = entry.tiebreak <=> key_of(member[1]);
  for (std::size_t column = is_exact ? 2 : 1; std::is_eq(order) && column < columns_; ++column) {
    order = key_of(parts_[entry.id * columns_ + column]) <=> key_of(member[column]);
  }
  return order;
}

RankedList::Place Pool::place_of(const Member& member, std::size_t id) const {
  return by_value_.find([&](const RankedList::Entry& entry) {
    const auto order = compare(entry, member);
    return std::is_eq(order) ? entry.id < id : std::is_lt(order);
  });
}

RankedList::Place Pool::place_by_age(std::size_t id) const {
  return by_age_->find([&](const RankedList::Entry& entry) { return entry.id < id; });
}

void Pool::enter(std::size_t id, const Member& member) {
  by_value_.insert(place_of(member, id), entry_of(id, member));
  if (by_age_) by_age_->insert(place_by_age(id), entry_of(id, {}));
  for (auto& [column, runs] : runs_) cover(runs, member, column);
  on_enter(id, member);
}

void Pool::leave(RankedList::Place place) {
  const std::size_t id = by_value_.entry(place)->id;
  const Member member = member_of(id);
  by_value_.erase(place);
  if (by_age_) by_age_->erase(place_by_age(id));
  if (!runs_.empty() && !has(member)) {
    for (auto& [column, runs] : runs_) uncover(runs, member, column);
  }
  on_leave(id, member);
}

std::uint64_t Pool::row_of(const Member& member, std::size_t column) const {
  std::uint64_t hash = 0;
  for (std::size_t other = 0; other < columns_; ++other) {
    if (other != column) hash = derive_seed(hash, key_of(member[other]));
  }
  return hash;
}

Pool::Runs& Pool::runs_in(std::size_t column) {
  const auto [found, is_new] = runs_.try_emplace(column);
  for (Value i = 0; is_new && i < size(); ++i) cover(found->second, by_value(i), column);
  return found->second;
}

void Pool::cover(Runs& runs, const Member& member, std::size_t column) const {
  const std::uint64_t row = row_of(member, column);
  const Value value = key_of(member[column]);
  auto next = runs.upper_bound({row, value});
  auto run = next == runs.begin() ? runs.end() : std::prev(next);
  if (run == runs.end() || run->first.first != row || Wide{run->second} + 1 < value) {
    run = runs.emplace_hint(next, std::pair(row, value), value);
  }
  run->second = std::max(run->second, value);
  if (next != runs.end() && next->first.first == row && next->first.second - 1 == run->second) {
    run->second = next->second;
    runs.erase(next);
  }
}

void Pool::uncover(Runs& runs, const Member& member, std::size_t column) const {
  const std::uint64_t row = row_of(member, column);
  const Value value = key_of(member[column]);
  const auto run = run_around(runs, row, value);
  if (run->second > value)
    runs.emplace_hint(std::next(run), std::pair(row, value + 1), run->second);
  if (run->first.second < value) {
    run->second = value - 1;
  } else {
    runs.erase(run);
  }
}

}  // namespace lockstep::gen
