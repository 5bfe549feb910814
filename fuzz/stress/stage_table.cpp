// The plan of `stress`: where cases come from, and how much of the effort each source deserves.
#include "fuzz/stress/stage.hpp"

namespace lockstep {
namespace {

using enum Share::Pace;
using B = Budget;

/// How many stages a row gives.
enum class Count {
  one,
  /// One if the inputs follow recipes, and otherwise none.
  if_recipes,
  unless_recipes,
  /// One for each size, with a part of the share: a large n may cost a hundredth of a large q.
  per_size,
};

struct Row {
  std::string_view name;
  stages::Maker* make;
  Count count;
  Share share;
  int sanitize_every;
  /// Fixed, so that a seed keeps its cases when rows come and go.
  std::uint64_t salt;
};

/// The rows for one size have salts this far from those for the next.
constexpr std::uint64_t salts_per_size = 2;

// clang-format off
constexpr auto table = std::to_array<Row>({
    {"saved",       stages::saved,        Count::one,            {first},                                  1,  0},
    {"samples",     stages::samples,      Count::one,            {first},                                  1,  0},
    {"generator",   stages::generator,    Count::unless_recipes, {light},                                  8,  0},
    {"exhaustive",  stages::exhaustive,   Count::if_recipes,     {light, 2, 100},                          16, 0},
    {"small",       stages::small,        Count::if_recipes,     {light, 13, 660},                         16, 1},
    {"medium",      stages::lower_medium, Count::if_recipes,     {light, 8, 120, B::lower_medium_delay},   8,  2},
    {"medium",      stages::upper_medium, Count::if_recipes,     {light, 10, 30, B::upper_medium_delay},   8,  3},
    {"large",       stages::large,        Count::if_recipes,     {heavy, 8, 5, B::large_delay},            6,  4},
    {"large",       stages::quartered,    Count::if_recipes,     {heavy, 7, 1, B::large_delay},            6,  5},
    {"lopsided",    stages::shortened,    Count::if_recipes,     {heavy, 12, 2, B::full_size_delay},       8,  6},
    {"full",        stages::full,         Count::if_recipes,     {heavy, 28, 4, B::full_size_delay},       8,  7},
    {"boundaries",  stages::boundaries,   Count::per_size,       {light, 14, 60, B::one_large_size_delay}, 3,  8},
    {"lopsided",    stages::lopsided,     Count::per_size,       {light, 12, 12, B::one_large_size_delay}, 3,  9},
    {"steered",     stages::steered,      Count::unless_recipes, {light, 1, 0.25, B::steering_delay},      8,  1001},
    {"special",     stages::special,      Count::if_recipes,     {light, 60, 20, B::upper_medium_delay},   4,  1002},
    {"constructed", stages::constructed,  Count::if_recipes,     {light, 5, 20, B::upper_medium_delay},    8,  1003},
    {"constructed", stages::collisions,   Count::if_recipes,     {light, 15, 20, B::upper_medium_delay},   0,  1004},
    {"probe",       stages::probe,        Count::if_recipes,     {turn, 0.1},                              0,  1005},
    {"worst",       stages::worst,        Count::if_recipes,     {turn, 0.17},                             0,  1006},
    {"near-miss",   stages::near_miss,    Count::if_recipes,     {turn, 0.05},                             1,  1007},
    {"answers",     stages::answers,      Count::if_recipes,     {turn, 0.03},                             4,  1008},
    {"guided",      stages::guided,       Count::if_recipes,     {turn, 0.1},                              1,  1009},
});
// clang-format on

/// The size that each of the row's stages is for, if any.
std::vector<const gen::Symbol*> instances(const Row& row, const InputSpace& inputs) {
  if (row.count != Count::one && inputs.follows_recipes() == (row.count == Count::unless_recipes))
    return {};
  return row.count == Count::per_size ? inputs.format()->sizes()
                                      : std::vector<const gen::Symbol*>{nullptr};
}

}  // namespace

std::vector<Stage> plan_stages(StageRequest request) {
  std::vector<Stage> plan;
  for (const Row& row : table) {
    const auto sizes = instances(row, request.context.inputs());
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      request.size = sizes[i];
      Stage& stage = plan.emplace_back(row.make(request));
      stage.name = row.name;
      stage.share = row.share;
      stage.share.time /= static_cast<double>(sizes.size());
      stage.share.cases /= static_cast<double>(sizes.size());
      stage.sanitize_every = row.sanitize_every;
      stage.salt = row.salt + salts_per_size * i;
    }
  }
  std::ranges::stable_sort(plan, {}, &Stage::salt);
  return plan;
}

Words stage_names() {
  Words names;
  for (const Row& row : table) {
    if (std::ranges::count(names, row.name) == 0) names.emplace_back(row.name);
  }
  return names;
}

}  // namespace lockstep
