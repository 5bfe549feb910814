// How a random case chooses its operations. With equal odds, erasing undoes inserting and nothing
// ever grows, so each phase of a case leaves some operations out and favours others.
#pragma once

#include <algorithm>
#include <vector>

#include "lockstep/machine/random.hpp"

namespace lockstep::internal::machine {

/// Each doubling is a little less than half as likely, so that every length gets time.
inline std::size_t random_length(Random& random, std::size_t most) {
  constexpr std::uint64_t doubling_percent = 42;
  std::size_t length = 24;
  while (length < most && random.below(100) < doubling_percent) length *= 2;
  return std::min(length + random.below(length), most);
}

/// It allocates only when it is made, so that it cannot look like a leak.
class Swarm {
 public:
  explicit Swarm(std::size_t operation_count) : odds_(operation_count) {}

  void start_case(Random& random) {
    clock_ = 0;
    const bool is_whole = random.one_in(3);
    for (Odds& odds : odds_) odds = {.is_in_case = is_whole || !random.one_in(3)};
    odds_[random.below(odds_.size())].is_in_case = true;
  }

  /// A phase with a favourite grows or drains the structure.
  void start_phase(Random& random) {
    const bool is_even = random.one_in(3);
    total_ = 0;
    for (Odds& odds : odds_) {
      odds.weight = !odds.is_in_case ? 0 : is_even ? 4 : 1 << random.below(4);
      total_ += odds.weight;
    }
    if (!random.one_in(2)) return;
    const std::uint64_t extra = total_ << random.below(6);
    odds_[weighted(random)].weight += extra;
    total_ += extra;
  }

  /// A skip costs an exception, so an operation that was skipped rests for a while. If all of the
  /// mix rest, another must make them possible.
  std::size_t choose(Random& random) {
    constexpr int tries = 4;
    ++clock_;
    for (int i = 0; i < tries; ++i) {
      if (const std::size_t chosen = weighted(random); odds_[chosen].rests_until < clock_)
        return chosen;
    }
    std::size_t chosen = random.below(odds_.size());
    for (std::size_t i = 0; i < odds_.size() && odds_[chosen].rests_until >= clock_; ++i)
      chosen = (chosen + 1) % odds_.size();
    return chosen;
  }

  void note(std::size_t operation, bool has_run) {
    Odds& odds = odds_[operation];
    if (has_run) {
      odds.rest = std::max(odds.rest / 2, shortest_rest);
      return;
    }
    odds.rests_until = clock_ + odds.rest;
    odds.rest = std::min(2 * odds.rest, longest_rest);
  }

 private:
  static constexpr std::uint64_t shortest_rest = 8;
  static constexpr std::uint64_t longest_rest = 64;

  struct Odds {
    bool is_in_case = true;
    std::uint64_t weight = 0;
    std::uint64_t rests_until = 0;
    std::uint64_t rest = shortest_rest;
  };

  std::size_t weighted(Random& random) const {
    std::size_t chosen = 0;
    for (std::uint64_t left = random.below(total_); left >= odds_[chosen].weight; ++chosen)
      left -= odds_[chosen].weight;
    return chosen;
  }

  std::vector<Odds> odds_;
  std::uint64_t total_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace lockstep::internal::machine
