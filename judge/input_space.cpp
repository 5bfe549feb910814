#include "judge/input_space.hpp"

#include "base/text.hpp"
#include "gen/adversary/construction.hpp"
#include "gen/format/advice.hpp"
#include "gen/format/reader.hpp"

namespace lockstep {

std::optional<TestCase> InputSpace::draw(const gen::Recipe& recipe, std::uint64_t seed,
                                         const Deadline& deadline) const {
  TestCase test = propose(recipe, seed, deadline);
  const auto count = vet(test, deadline) ? &Yield::refused : &Yield::legal;
  ++(all_.*count);
  if (test.extent.total > Budget::tiny_size) ++(beyond_tiny_.*count);
  return count == &Yield::legal ? std::optional(std::move(test)) : std::nullopt;
}

TestCase InputSpace::admit(std::string text, const std::string& name,
                           const Deadline& deadline) const {
  TestCase test = read_case(format_.get(), std::move(text), name);
  if (const auto cause = vet(test, deadline))
    throw IllegalInput(fmt::format("{}: {}", name, *cause));
  return test;
}

TestCase InputSpace::propose(const gen::Recipe& recipe, std::uint64_t seed,
                             const Deadline& deadline) const {
  if (deadline.has_passed()) throw Cancelled();
  TestCase test = make_case(*format_, gen::realise(*format_, recipe, seed));
  test.recipe = recipe;
  test.seed = seed;
  return test;
}

TestCase InputSpace::mutate(const TestCase& parent, Random& random,
                            const gen::MutationOptions& options,
                            const Deadline& /*deadline*/) const {
  return make_case(
      *format_, gen::mutate(*format_, gen::read(*format_, parent.cells_text()), random, options));
}

std::optional<std::string> InputSpace::starvation() const {
  for (const Yield* yield : {&all_, &beyond_tiny_}) {
    const std::uint64_t legal = yield->legal;
    if (legal >= 10 * Budget::least_checked || yield->refused <= 100 * legal ||
        (yield != &all_ && yield->refused < Budget::least_checked))
      continue;
    return fmt::format(
        "the validator rejected {}{} and let {} through; {}", counted(yield->refused, "input"),
        yield == &all_ ? "" : " beyond the tiniest,", legal,
        follows_recipes() ? "state more of the rules in the format, or supply --gen\n" +
                                gen::constructs_to_try(*format_)
                          : "make the generator keep its rules");
  }
  return std::nullopt;
}

std::optional<std::string> InputLayer::starvation() const {
  const auto earlier = inner_->starvation();
  return earlier ? earlier : InputSpace::starvation();
}

std::vector<Program> InputLayer::helpers() const {
  std::vector<Program> all = inner_->helpers();
  if (helper_) all.push_back(helper_->program);
  return all;
}

}  // namespace lockstep
