#pragma once

#include "fuzz/stress/scheduler.hpp"
#include "fuzz/stress/store.hpp"
#include "judge/context.hpp"

namespace lockstep {

/// What a stage has to show for a turn.
struct Harvest {
  /// To be judged next, in this order, for as long as `time` allows.
  std::vector<TestCase> cases;
  /// The same for these, which are drawn with the search's seed when their time comes.
  std::vector<gen::Recipe> recipes;
  Seconds time = forever;
  /// It broke off to have those judged, and wants the rest of its turn if they pass.
  bool is_unfinished = false;
};

/// A source of cases, with a name and a share. It either makes cases one at a time, or takes a
/// turn.
struct Stage {
  static constexpr std::uint64_t endless = -1;

  /// Reports count its cases under this name, which several stages may have.
  std::string name;
  Share share;
  /// One case in this many also goes to the sanitized build; with 0, none.
  int sanitize_every = 1;
  /// Keeps its random numbers apart from other stages', and is its place in the plan.
  std::uint64_t salt = 0;

  /// The case with this index, which depends on nothing but the index and `random`. Nothing if it
  /// is not legal. Any worker may call it.
  std::function<std::optional<TestCase>(std::uint64_t index, Random& random,
                                        const Deadline& deadline)>
      make;
  /// How many cases it has. Shards must agree on where a stage ends.
  std::uint64_t count = endless;
  /// In place of `make`, for a stage with state: its next case, which need not be legal. Nothing at
  /// the end. One worker at a time calls it.
  std::function<std::optional<TestCase>()> next;
  /// In place of `make`, for a stage that learns from the program. It counts its own runs.
  std::function<Harvest(Seconds time, Tally& tally)> take_turn;
  /// What its turn needs. Compiling them is not part of the search time.
  std::vector<Build> builds;
};

/// What a stage is made for.
struct StageRequest {
  const Context& context;
  const Program& program;
  /// Null if there are no saved findings.
  const Store* store = nullptr;
  /// For coverage-guided fuzzing: its corpus folder, and a bound on its runs.
  fs::path corpus;
  std::optional<std::uint64_t> guided_cases;
  /// For a row of the table that gives a stage for each size.
  const gen::Symbol* size = nullptr;
};

/// The stages of the table that suit the problem, cheapest first.
std::vector<Stage> plan_stages(StageRequest request);

/// The names in the table.
Words stage_names();

/// A stage of `count` given cases, which come before all others. They are loaded one at a time, as
/// together they may outgrow memory.
Stage listed_stage(std::string name, std::size_t count, std::function<TestCase(std::size_t)> load);
Stage listed_stage(std::string name, std::vector<TestCase> cases);

using RecipeMaker = std::function<gen::Recipe(std::uint64_t index, Random& random)>;
/// A stage that draws the case of each recipe.
Stage from_recipes(const StageRequest& request, RecipeMaker recipe_for);
Stage from_each_recipe(const StageRequest& request, std::vector<gen::Recipe> recipes);

/// What the table's rows name. Each gives a stage its cases, and leaves the rest to the row.
namespace stages {
using Maker = Stage(const StageRequest& request);
Maker saved, samples, exhaustive, small, lower_medium, upper_medium, large, quartered, shortened,
    full, boundaries, lopsided, generator, steered, special, collisions, constructed, probe, worst,
    near_miss, answers, guided;
}  // namespace stages

}  // namespace lockstep
