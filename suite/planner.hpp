// Which tests a suite should have when no wrong solution is there to ask.
#pragma once

#include <array>

#include "gen/recipe/recipe.hpp"

namespace lockstep {

struct TestPlan {
  /// Part of the test's name.
  std::string kind;
  /// The one whose answer is most varied becomes the test.
  std::vector<gen::Recipe> choices;
  std::uint64_t seed = 0;
};

/// Whether nothing but its sizes is special about a test of this kind.
bool is_drawn_at_random(std::string_view kind);

/// Deals out the kinds of test in turn. It goes on from one subtask to the next, so that small
/// groups together still get every kind.
class Planner {
 public:
  Planner(std::uint64_t seed, bool with_constructions)
      : random_(seed), with_constructions_(with_constructions) {}

  /// At most `count`: uniform input at the limits, the smallest input, the adversaries, and more.
  std::vector<TestPlan> plan_tests(const gen::Format& format,
                                   const std::map<std::string, gen::Recipe>& adversaries,
                                   std::size_t count);

 private:
  enum Kind { dense, extreme, boundary, tiny, lopsided, mixed, random, kind_count };

  TestPlan next(const gen::Format& format);
  /// Many random phases in a row: one test then does the work of many small ones.
  gen::Recipe many_phases(const gen::Format& format, gen::Value scale);
  /// Patterns often make the answer trivial. A wrong idea shows on input with none.
  gen::Recipe without_patterns(const gen::Format& format, std::size_t index);
  gen::Recipe beside_a_power(const gen::Format& format, std::size_t index);
  gen::Recipe with_one_size(const gen::Format& format, const gen::Symbol& size, gen::Value value,
                            gen::Value others);

  Random random_;
  bool with_constructions_;
  std::size_t turn_ = 0;
  std::size_t constructions_dealt_ = 0;
  std::array<std::size_t, kind_count> dealt_{};
};

}  // namespace lockstep
