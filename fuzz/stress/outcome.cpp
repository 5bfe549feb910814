#include "fuzz/stress/outcome.hpp"

#include "fuzz/shrink/minimise.hpp"
#include "gen/adversary/construction.hpp"

namespace lockstep {

bool pursue(const Context& context, const Aftermath& aftermath, Suspect suspect, Outcome& outcome) {
  const Program& program = outcome.program;
  context.progress.status(fmt::format("{}: confirming a failure", program.name()));
  std::optional<Finding> finding =
      confirm(context.problem, program, std::move(suspect), context.stop);
  if (!finding) return false;
  FindingFile file(aftermath.store, program, context.progress);
  file.save(finding->judgement.verdict, finding->test);
  const std::string construction = finding->test.recipe ? finding->test.recipe->construction : "";
  if (aftermath.shrink_time > Seconds::zero())
    finding = minimise(context, program, *finding, aftermath.shrink_time);
  try {
    explain(context.problem, program, *finding, wrap_up(context.stop));
  } catch (const Cancelled&) {
    finding->notes.emplace_back("interrupted while looking for the cause");
  }
  if (const auto* const used =
          construction.empty() ? nullptr : &gen::construction_named(construction);
      used != nullptr && !used->cure.empty()) {
    finding->notes.push_back(
        fmt::format("found by the construction {}: {}", used->name, used->summary));
    finding->notes.push_back(fmt::format("the usual cure: {}", used->cure));
  }
  finding->saved = file.save(finding->judgement.verdict, finding->test);
  outcome.findings.push_back(std::move(*finding));
  return true;
}

}  // namespace lockstep
