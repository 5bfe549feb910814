#pragma once

#include <array>
#include <map>
#include <optional>

#include "gen/format/collection.hpp"
#include "gen/format/ranked_list.hpp"

namespace lockstep::gen {

inline constexpr std::size_t max_columns = 6;

/// What a pool holds: in each column, a number or the `token_code` of a word. Columns that the
/// pool lacks are ignored.
using Member = std::array<Wide, max_columns>;

/// What a column is ordered by, and what a cell holds of it: a number itself, or a word's hash.
inline Value key_of(Wide part) { return static_cast<Value>(part); }

/// A multiset at one point of a walk. Each operation takes about O(log size).
class Pool : public Collection {
 public:
  /// Empties it for good: a walk that goes back past this point comes through it again.
  void restart(std::size_t columns);

  Value size() const { return by_value_.size(); }
  bool has(const Member& member) const;
  /// From the least to the greatest of the first column. Like an aggregate's, an empty pool's least
  /// is above all numbers and its greatest below them.
  Interval span() const {
    if (size() == 0) return {Interval::infinity, -Interval::infinity};
    return {by_value_.front().key, by_value_.back().key};
  }
  /// Whether it is of the kind that may be added.
  virtual bool can_hold(const Member& /*member*/) const { return true; }

  /// Each returns whether the pool has changed.
  bool add(const Member& member);
  bool remove(const Member& member);
  void undo_latest_change() override;

  /// Each requires 0 <= rank < size().
  Member by_value(Value rank) { return member_of(by_value_.at(rank).id); }
  Member by_age(Value rank);
  /// The rank by value of `member`, or else of the nearest. Requires size() > 0.
  Value rank_near(const Member& member);

  /// The value in `range` nearest to `member`'s own in that column, with which it is not here.
  std::optional<Value> nearest_absent(Member member, std::size_t column, Interval range);

  /// What the latest `pick` gave.
  std::optional<Member> latest_pick;

 protected:
  /// The one way in which equal members are stored.
  virtual Member canonical(const Member& member) const { return member; }
  /// Whether adding it would change anything.
  virtual bool takes(const Member& /*member*/) { return true; }
  /// Told of each change, undoing included. Ids count the additions from 0.
  virtual void on_enter(std::size_t /*id*/, const Member& /*member*/) {}
  virtual void on_leave(std::size_t /*id*/, const Member& /*member*/) {}

 private:
  /// The stretches of consecutive values in one column: from (a hash of the other columns, the
  /// first value) to the last value.
  using Runs = std::map<std::pair<std::uint64_t, Value>, Value>;
  struct Change {
    std::size_t id;
    bool added;
  };

  Member member_of(std::size_t id) const;
  std::strong_ordering compare(const RankedList::Entry& entry, const Member& member) const;
  /// Where `member` belongs among its equals, which are in order of id.
  RankedList::Place place_of(const Member& member, std::size_t id) const;
  RankedList::Place place_by_age(std::size_t id) const;
  void enter(std::size_t id, const Member& member);
  void leave(RankedList::Place place);

  std::uint64_t row_of(const Member& member, std::size_t column) const;
  Runs& runs_in(std::size_t column);
  void cover(Runs& runs, const Member& member, std::size_t column) const;
  void uncover(Runs& runs, const Member& member, std::size_t column) const;

  std::size_t columns_ = 1;
  /// The columns of all that was ever added, by id.
  std::vector<Wide> parts_;
  std::vector<Change> changes_;
  RankedList by_value_;
  /// These are made when first needed, and kept up from then on.
  std::optional<RankedList> by_age_;
  std::map<std::size_t, Runs> runs_;
};

}  // namespace lockstep::gen
