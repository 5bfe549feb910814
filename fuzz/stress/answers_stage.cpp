// Looks for cases by their answers alone, which costs only runs of the reference.
#include "base/text.hpp"
#include "fuzz/stress/answer_class.hpp"
#include "fuzz/stress/stage.hpp"
#include "gen/recipe/sizes.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// A kind of answer is rare until so many cases have had it.
constexpr std::size_t cases_per_kind = 8;
constexpr int mutations_per_round = 12;

/// Coarser than its class: a number counts by its sign and length, and all mixed answers alike.
std::string kind_of(std::string_view answer) {
  const std::string dominant = answer_class(answer);
  if (answer.find(dominant) == std::string_view::npos) return "";
  const auto number = parse_integer(dominant);
  return number > 1 || (number && number < -1)
             ? fmt::format("{} {}", dominant[0] == '-', dominant.size())
             : dominant;
}

class AnswerFollower {
 public:
  AnswerFollower(const Context& context, Seconds time)
      : context_(context), deadline_(context.stop, time) {}

  std::vector<TestCase> take_cases() { return std::move(kept_); }

  /// Mutates towards rare answers, and then bisects between two cases that answer differently.
  void play_round(Random random) {
    const gen::Recipe recipe = gen::recipe_up_to(
        context_.problem.format(), random.logarithmic(1, Budget::readable_size / 2), random);
    const auto first = answered(context_.inputs().draw(recipe, random.bits(), deadline_));
    auto second =
        answered(context_.inputs().draw({.sizes = recipe.sizes}, random.bits(), deadline_));
    for (int i = 0; i < mutations_per_round; ++i) {
      const std::optional<TestCase> parent = rare_case(random);
      if (!parent) break;
      TestCase child = context_.inputs().mutate(*parent, random, {}, deadline_);
      if (!context_.inputs().vet(child, deadline_)) answered(std::move(child));
    }
    if (!first || !second ||
        answer_class(first->answer->text) == answer_class(second->answer->text))
      return;
    Step step = narrow_step(context_, {*first, std::move(*second)}, random, Budget::brief_patience,
                            deadline_);
    const std::scoped_lock lock(mutex_);
    kept_.push_back(std::move(step.inside));
    kept_.push_back(std::move(step.outside));
  }

 private:
  std::optional<TestCase> answered(std::optional<TestCase> test) {
    if (test) context_.trial().answer(*test, Budget::brief_patience, deadline_);
    if (!test || !test->answer) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    auto& [count, examples] = by_kind_[kind_of(test->answer->text)];
    if (++count <= cases_per_kind) kept_.push_back(examples.emplace_back(*test));
    return test;
  }

  /// Of the rarer of two random kinds.
  std::optional<TestCase> rare_case(Random& random) {
    const std::scoped_lock lock(mutex_);
    if (by_kind_.empty()) return std::nullopt;
    const auto any = [&] {
      return &std::next(by_kind_.begin(), random.below(by_kind_.size()))->second;
    };
    return random.pick(std::ranges::min({any(), any()}, {}, &Kind::count)->examples);
  }

  struct Kind {
    std::size_t count = 0;
    std::vector<TestCase> examples;
  };

  const Context& context_;
  Deadline deadline_;
  std::mutex mutex_;
  std::map<std::string, Kind> by_kind_;
  std::vector<TestCase> kept_;
};

}  // namespace

Stage stages::answers(const StageRequest& request) {
  return {.take_turn = [&context = request.context](Seconds time, Tally& /*tally*/) {
    constexpr std::size_t rounds = 100;
    if (!context.trial().compares_outputs()) return Harvest{};
    AnswerFollower follower(context, time);
    try {
      for_each_index(rounds, context.workers, [&](std::size_t round) {
        follower.play_round(Random(derive_seed(context.seed, round)));
      });
    } catch (const Cancelled&) {
      if (context.stop.stop_requested()) throw;
    }
    return Harvest{.cases = follower.take_cases(), .time = time};
  }};
}

}  // namespace lockstep
