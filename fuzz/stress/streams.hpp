// The stress plan: where cases come from, and how much of the effort each source deserves.
#pragma once

#include "judge/problem.hpp"

namespace lockstep {

struct Stream {
  std::string name;
  /// Its weight when a run is bounded by time, and when by a number of cases.
  double time_share = 1;
  double case_share = 1;
  /// The cheaper streams have the first so many seconds to themselves.
  double delay_seconds = 0;
  /// One case in this many also goes to the sanitized build.
  int sanitize_every = 1;
  /// The case with this index, which depends on nothing but the index and `random`. Nothing when
  /// there are no more.
  std::function<std::optional<Test>(std::uint64_t index, Random& random)> make;
  /// It has state, so it must be asked for each index in turn, and by one thread at a time.
  bool is_sequential = false;
  /// One case may take seconds.
  bool is_heavy = false;
  /// How many cases it has, if that is known. Shards must agree on where a stream ends.
  std::uint64_t count = -1;
  /// Keeps its random numbers apart from other streams'.
  std::uint64_t salt = 0;
};

/// The generator's cases if the problem has one, and otherwise the format's, cheapest first.
std::vector<Stream> plan_streams(const Problem& problem, std::uint64_t seed,
                                 bool with_stored_recipes = true);

/// Tests that are loaded one at a time, as together they may outgrow memory.
struct TestList {
  std::size_t count = 0;
  /// Any worker may call it.
  std::function<Test(std::size_t index)> load;

  TestList(std::size_t total, std::function<Test(std::size_t)> loader)
      : count(total), load(std::move(loader)) {}
  explicit(false) TestList(std::vector<Test> tests)
      : count(tests.size()),
        load([all = std::make_shared<std::vector<Test>>(std::move(tests))](std::size_t index) {
          return (*all)[index];
        }) {}
};

/// The stream of the given tests, which comes before all others.
Stream listed_stream(std::string name, TestList tests);

}  // namespace lockstep
