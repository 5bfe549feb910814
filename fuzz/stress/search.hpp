#pragma once

#include "fuzz/stress/streams.hpp"
#include "judge/finding.hpp"
#include "judge/progress.hpp"
#include "judge/tally.hpp"
#include "run/process/clock.hpp"

namespace lockstep {

/// One of `count` runs that split the cases between them, numbered from 0.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct SearchOptions {
  std::uint64_t seed = 0;
  int workers = 1;
  /// With this, the streams take turns by count, and results are taken in order. The outcome then
  /// does not depend on the clock or on the number of workers.
  std::optional<std::uint64_t> cases;
  Shard shard;
  /// How long past the deadline a large case may go on. A small one always gets its verdict, or a
  /// short search could not tell a program that hangs from one that works.
  Seconds overtime{3};
};

/// Feeds a program the streams' cases on every worker. It can be resumed after any stop.
class Search {
 public:
  Search(Judge& judge, const Program& program, std::vector<Stream> streams, SearchOptions options,
         Tally& tally, Progress& progress);

  /// Until a failure, the end of `turn`, or the last case. A large case that is under way then gets
  /// its verdict, unless that would go well past `total`.
  std::optional<Suspect> run(Seconds turn, Seconds total);
  bool is_finished() const;

 private:
  struct Lane {
    Stream stream;
    std::uint64_t next_index = 0;
    /// Seconds or cases, with a guess for those under way.
    double spent = 0;
    bool has_ended = false;

    double mean_cost() const {
      return next_index == 0 ? stream.delay_seconds : spent / static_cast<double>(next_index);
    }
  };
  struct Ticket {
    std::uint64_t order = 0;
    Lane* lane = nullptr;
    std::uint64_t index = 0;
    double guess = 0;
    std::optional<Test> test;
  };
  struct Result {
    const Lane* lane = nullptr;
    /// Nothing if no case was run.
    std::optional<Suspect> outcome;
    bool was_sanitized = false;
    std::uint64_t rejected = 0;
  };

  void work(const Deadline& turn, const Deadline& total);
  std::optional<Ticket> take_ticket(const Deadline& turn);
  /// The lane that is furthest behind its share, among those that may go now. Null if none.
  Lane* next_lane(const Deadline& turn);
  Random random_for(const Ticket& ticket) const;
  Result perform(Ticket& ticket, const Deadline& deadline);
  void hand_in(const Ticket& ticket, Result result, Seconds took);
  /// Tallies results up to the first gap or failure.
  void commit();

  Judge& judge_;
  const Program& program_;
  SearchOptions options_;
  Tally& tally_;
  Progress& progress_;
  Stopwatch age_;

  std::mutex mutex_;
  std::vector<Lane> lanes_;
  std::uint64_t issued_ = 0;
  std::uint64_t committed_ = 0;
  int heavy_under_way_ = 0;
  std::map<std::uint64_t, Result> waiting_;
  std::optional<Suspect> suspect_;
  Seconds next_status_{};
  std::atomic<bool> stopping_ = false;
};

}  // namespace lockstep
