#include "suite/test_maker.hpp"

#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep {
namespace {

constexpr int first_cross_checks = 100;

/// How many different runs of a few bytes it has. A test whose state soon stops changing has few.
/// And then its length, but for a lone 0 or -1, which is what is left when nothing happens.
std::pair<std::size_t, std::size_t> variety(std::string_view answer) {
  constexpr std::size_t window = 12;
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t at = 0; at < answer.size();
       at = std::min(answer.find('\n', at), answer.size()) + 1) {
    seen.insert(hash_of(answer.substr(at, window)));
  }
  const bool is_nothing = trimmed(answer) == "0" || trimmed(answer) == "-1";
  return {seen.size(), is_nothing ? 0 : answer.size()};
}

/// Some judges compare bytes, so no line may end in white space.
std::string tidied(std::string_view answer) {
  std::string text;
  for (const std::string_view line : split_lines(answer))
    text.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
  return text;
}

}  // namespace

TestMaker::TestMaker(const Context& context, const fs::path& parent, Comparison::Mode comparison)
    : context_(context), comparison_(comparison), shelf_(parent) {
  if (!context.trial().compares_outputs()) return;
  Random random(context.seed);
  bool is_vouched_for = false;
  bool has_answers = false;
  for (int i = 0; i < first_cross_checks; ++i) {
    const gen::Recipe recipe = gen::recipe_up_to(context.problem.format(), 3 + i / 4, random);
    auto test = context.inputs().draw(recipe, random.bits(), context.stop);
    if (test) context.trial().answer(*test, Budget::cross_check_patience, context.stop);
    if (!test || !test->answer) continue;
    if (test->answer->by == Answer::By::reference) return;
    has_answers = true;
    is_vouched_for |= test->answer->is_cross_checked;
  }
  if (has_answers && !is_vouched_for)
    fail("the trusted program could not be checked against the reference on any input");
}

std::optional<TestCase> TestMaker::draw(const InputSpace& inputs, const gen::Recipe& recipe,
                                        std::uint64_t seed) const {
  auto test = inputs.draw(recipe, seed, context_.stop);
  // Once the full size is out of the reference's reach, a long wait buys only a somewhat larger
  // test.
  const Seconds patience = has_timed_out_ ? Budget::cross_check_patience : Budget::suite_patience;
  if (test) context_.trial().answer(*test, patience, context_.stop);
  if (test && !test->answer) has_timed_out_ = true;
  return test && test->answer ? test : std::nullopt;
}

std::optional<Candidate> TestMaker::make(const InputSpace& inputs, const TestPlan& plan) {
  if (!inputs.follows_recipes()) {
    auto test = draw(inputs, {}, plan.seed + 1);
    return test ? adopt("generated", std::move(*test)) : std::nullopt;
  }
  const gen::Format& format = *inputs.format();
  // A validator may let another seed through.
  const int seeds_for_each_size = context_.inputs().helpers().empty() ? 1 : 3;
  const gen::Value limit = gen::largest_size(format);
  for (gen::Value scale = limit, tries = 0; scale > 0;
       scale /= ++tries % seeds_for_each_size == 0 ? 4 : 1) {
    std::optional<TestCase> best;
    for (gen::Recipe recipe : plan.choices) {
      for (const gen::Symbol* size : scale < limit ? format.sizes() : decltype(format.sizes()){}) {
        recipe.sizes[size->full_name] = std::min(scale, recipe.size_of(*size));
      }
      auto test = draw(inputs, recipe, plan.seed + (seeds_for_each_size > 1 ? tries : 0));
      if (test && (!best || variety(test->answer->text) > variety(best->answer->text)))
        best = std::move(test);
    }
    if (!best) continue;
    shortfalls_ += scale < limit;
    return adopt(plan.kind, std::move(*best));
  }
  return std::nullopt;
}

std::optional<Candidate> TestMaker::adopt(std::string kind, TestCase test) {
  context_.trial().answer(test, Budget::suite_patience, context_.stop);
  if (!test.answer) return std::nullopt;
  context_.trial().audit(test, nullptr, context_.stop);
  if (comparison_ != Comparison::Mode::exact) test.answer->text = tidied(test.answer->text);
  return shelf_.put(&context_.problem.format(), std::move(kind), std::move(test));
}

}  // namespace lockstep
