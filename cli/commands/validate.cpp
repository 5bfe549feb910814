#include "base/text.hpp"
#include "cli/given_inputs.hpp"
#include "cli/workspace.hpp"
#include "gen/format/reader.hpp"

namespace lockstep::cli {
namespace {

/// Throws IllegalInput.
void validate(const Workspace& workspace, std::string text, const std::string& name) {
  const InputSpace& inputs = workspace.inputs();
  const bool is_strict = workspace.invocation().has("--strict");
  if (is_strict && inputs.format()) gen::read_strictly(*inputs.format(), text, name);
  if (workspace.settings().validator) {
    // Not by an encoder's own rule: what there is to validate is the plain case.
    inputs.InputSpace::admit(std::move(text), name, {});
  } else if (!is_strict) {
    // Nobody needs the canonical text, which takes as long again to write.
    gen::read(*inputs.format(), plain_text(std::move(text)), name);
  }
}

ExitCode run_validate(const Invocation& invocation) {
  const Workspace workspace{Setup(invocation)};
  if (!workspace.settings().validator) workspace.format();
  ExitCode code = nothing_found;
  const GivenInputs inputs(invocation.has("FILE") ? invocation.words("FILE") : Words{"-"});
  for (std::size_t index = 0; index < inputs.count(); ++index) {
    try {
      validate(workspace, inputs.read(index), inputs.name(index));
      print_result(
          fmt::format("{}: {}\n", printable(inputs.name(index)), Palette(stdout).good("ok")));
    } catch (const IllegalInput& error) {
      print_result(printable(error.what()) + '\n');
      code = failure_found;
    }
  }
  return code;
}

}  // namespace

Command validate_command() {
  return {.name = "validate",
          .summary = "Say whether inputs are legal, and if not, where and why",
          .arguments = {problem_argument,
                        {"FILE", Option::Arity::many, "In place of standard input"},
                        {"--strict", Option::Arity::flag,
                         "Demand single spaces, LF and a final newline"}},
          .settings = "input-format validator conventions set",
          .examples = "  lockstep validate -p array tests/*.in",
          .run = run_validate};
}

}  // namespace lockstep::cli
