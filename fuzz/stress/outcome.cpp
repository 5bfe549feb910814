#include "fuzz/stress/outcome.hpp"

#include "fuzz/shrink/minimise.hpp"
#include "gen/adversary/construction.hpp"

namespace lockstep {

bool pursue(const Context& context, const Aftermath& aftermath, Suspect suspect, Outcome& outcome) {
  const Program& program = outcome.program;
  const Store* const store = aftermath.store;
  context.progress.status(fmt::format("{}: confirming a failure", program.name()));
  std::optional<Finding> finding =
      confirm(context.problem, program, std::move(suspect), context.stop);
  if (!finding) return false;
  const auto label = [&] {
    return fmt::format("{}-{}", file_label(program), name_of(finding->judgement.verdict));
  };
  // A finding that cannot be saved is still worth showing.
  const auto save = [&]() -> fs::path {
    try {
      return store == nullptr ? fs::path() : store->save(label(), finding->test);
    } catch (const Error& error) {
      context.progress.warn(error.what());
      return {};
    }
  };

  // Saved at once, so that a kill during shrinking loses nothing.
  std::error_code ignored;
  const bool was_saved_before =
      store != nullptr && fs::exists(store->path_for(label(), finding->test), ignored);
  const fs::path unshrunk = save();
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
  finding->saved = save();
  if (!was_saved_before && !unshrunk.empty() && !finding->saved.empty() &&
      finding->saved != unshrunk) {
    Store::remove(unshrunk);
  }
  outcome.findings.push_back(std::move(*finding));
  return true;
}

}  // namespace lockstep
