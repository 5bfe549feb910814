#include "fuzz/stress/investigation.hpp"

#include "fuzz/shrink/minimise.hpp"

namespace lockstep {

bool Investigation::pursue(Suspect suspect, Outcome& outcome) const {
  const Program& program = outcome.program;
  progress.status(fmt::format("{}: confirming a failure", program.name()));
  std::optional<Finding> finding = confirm(judge, program, std::move(suspect));
  if (!finding) return false;
  const auto label = [&] {
    return fmt::format("{}-{}", file_label(program), name_of(finding->judgement.verdict));
  };
  // A finding that cannot be saved is still worth showing.
  const auto save = [&]() -> fs::path {
    try {
      return store == nullptr ? fs::path() : store->save(label(), finding->test);
    } catch (const Error& error) {
      progress.warn(error.what());
      return {};
    }
  };

  // Saved at once, so that a kill during shrinking loses nothing.
  std::error_code ignored;
  const bool was_saved_before =
      store != nullptr && fs::exists(store->path_for(label(), finding->test), ignored);
  fs::path unshrunk = save();
  if (shrink_time > Seconds::zero())
    finding = minimise(judge, program, *finding, shrink_time, workers, progress);
  explain(judge, program, *finding);
  finding->saved = save();
  if (!was_saved_before && !unshrunk.empty() && !finding->saved.empty() &&
      finding->saved != unshrunk) {
    fs::remove(unshrunk, ignored);
    fs::remove(unshrunk.replace_extension(".ans"), ignored);
  }
  outcome.findings.push_back(std::move(*finding));
  return true;
}

}  // namespace lockstep
