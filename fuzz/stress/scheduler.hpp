#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/budget.hpp"

namespace lockstep {

/// How much of a search a stage gets, and when.
struct Share {
  enum class Pace {
    /// All its cases come before any other's.
    first,
    light,
    /// One case may take seconds.
    heavy,
    /// It has every worker to itself, once, for its share of the whole time.
    turn,
  };

  Pace pace = Pace::light;
  /// Its weight when a search is bounded by time, and when by a number of cases. Cases differ
  /// ten-thousandfold in cost, so the two have little in common. For a turn, `time` is a fraction.
  double time = 1;
  double cases = 1;
  /// The cheaper stages have so long to themselves.
  Seconds delay{};
};

/// Decides which stage goes next. It knows nothing of cases or threads: the caller holds a lock.
class Scheduler {
 public:
  /// How long the search has been running.
  using Clock = std::function<Seconds()>;

  struct Bounds {
    /// Counted from the first case that is not of the pace `first`.
    Seconds time = forever;
    /// In its place, if that is longer, until there have been Budget::thin_cases.
    Seconds time_if_thin{};
    /// With this, stages alternate by count and get no turns, so the clock decides nothing.
    std::optional<std::uint64_t> cases;
    int workers = 1;
  };

  struct Ticket {
    std::size_t stage = 0;
    /// Among its stage's tickets, and among all.
    std::uint64_t index = 0;
    std::uint64_t order = 0;
    /// What was charged for it in advance.
    double guess = 0;
  };

  struct Turn {
    std::size_t stage = 0;
    Seconds time{};
  };

  Scheduler(Bounds bounds, Clock clock) : bounds_(bounds), clock_(std::move(clock)) {}

  /// Stages are numbered in the order of adding. It ends after `count` cases, or `lifetime` from
  /// now.
  void add(Share share, std::uint64_t count, Seconds lifetime = forever);
  /// Ends the stage of the latest ticket, which turned out to have no case. It does not count.
  void withdraw(const Ticket& ticket);

  /// The case of the stage that is furthest behind its share. Nothing if the workers should stop:
  /// at the end, or for a turn.
  std::optional<Ticket> next_case();
  void finish(const Ticket& ticket, Seconds took);

  /// For when the workers have stopped. Nothing at the end.
  std::optional<Turn> next_turn();
  /// Lets a stage that broke its turn off have the rest of it later.
  void resume(const Turn& turn, Seconds took);

  Seconds age() const { return start_ ? clock_() - *start_ : Seconds::zero(); }
  Seconds left() const {
    return (finished_ < Budget::thin_cases ? std::max(bounds_.time, bounds_.time_if_thin)
                                           : bounds_.time) -
           age();
  }

 private:
  struct Lane {
    Share share;
    std::uint64_t count = 0;
    Seconds expiry = forever;
    std::uint64_t next_index = 0;
    /// Seconds or cases, with a guess for those under way.
    double spent = 0;
    bool has_ended = false;

    double mean_cost() const {
      return next_index == 0 ? share.delay.count() : spent / static_cast<double>(next_index);
    }
  };

  Lane* first_lane(Share::Pace pace);
  Lane* neediest_lane();
  Seconds rest_of_turn(const Lane& lane) const;

  Bounds bounds_;
  Clock clock_;
  std::optional<Seconds> start_;
  std::vector<Lane> lanes_;
  std::uint64_t issued_ = 0;
  std::uint64_t finished_ = 0;
  int heavy_under_way_ = 0;
};

}  // namespace lockstep
