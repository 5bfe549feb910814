#include "cli/commands/strategies.hpp"

namespace lockstep::cli {
namespace {

ExitCode run_gen(const Invocation& invocation) {
  constexpr int most_tries = 1000;
  const Workspace workspace{Setup(invocation)};
  const InputSpace& inputs = workspace.inputs();
  // A strategy is asked for by name, so it wins over a generator.
  const bool uses_generator = workspace.settings().generator && !invocation.has("--strategy");
  if (!uses_generator) workspace.format();
  const InputSpace by_format(inputs.format());
  Random random(workspace.seed());
  std::optional<std::string> objection;
  const Deadline patience({}, Budget::drawing_time);
  for (int tries = 0; tries < most_tries && !patience.has_passed(); ++tries) {
    const std::uint64_t seed = tries == 0 ? workspace.seed() : random.bits() % 1'000'000'000;
    TestCase test =
        uses_generator
            ? inputs.propose({}, seed, {})
            : by_format.propose(
                  recipe_for(workspace, invocation.word("--strategy", "random"), random), seed, {});
    objection = inputs.vet(test, {});
    if (objection) continue;
    print_result(test.text);
    return nothing_found;
  }
  fail("every input of this strategy is rejected; {}", *objection);
}

}  // namespace

Command gen_command() {
  return {.name = "gen",
          .summary = "Print one input",
          .arguments = {problem_argument,
                        {"--strategy", Option::Arity::one,
                         "A name from `lockstep list`, or a recipe file", "NAME"}},
          .settings = "input-format gen validator encode set seed",
          .examples =
              "  lockstep gen -p array --strategy tiny\n"
              "  lockstep gen -p array --strategy rotations --set n=1000 --set q=1000",
          .run = run_gen};
}

}  // namespace lockstep::cli
