#include "cli/publisher.hpp"

namespace lockstep::cli {
namespace {

/// An hour's search must not end in "permission denied".
void require_writable(fs::path folder) {
  const fs::path wanted = folder;
  std::error_code ignored;
  for (folder = fs::absolute(folder / "."); !fs::exists(folder, ignored);)
    folder = folder.parent_path();
  try {
    const ScratchFolder probe(folder);
  } catch (const Error& error) {
    fail("results cannot be saved in {}: {}", wanted.empty() ? "." : wanted.string(), error.what());
  }
}

}  // namespace

Publisher::Publisher(const Workspace& workspace)
    : settings_(workspace.settings()), report_{workspace.invocation().command, workspace.seed()} {
  if (report_.command != "replay" && report_.command != "suite") require_writable(workspace.out());
  for (const fs::path& file : {settings_.html, settings_.junit}) {
    if (!file.empty()) require_writable(file.parent_path());
  }
}

void Publisher::add(Workspace& workspace, report::Entry entry) {
  const Problem& problem = workspace.problem();
  const Invocation& invocation = workspace.invocation();
  const Program& program = entry.outcome.program;
  const Tally& tally = entry.outcome.tally;
  if (entry.outcome.findings.empty() && !interrupted()) {
    if (tally.cases == 0) {
      fail("{} was judged on no case{}", program.name(),
           tally.rejected > 0 ? ": the validator rejected them all" : "");
    }
    if (problem.reference && tally.unchecked == tally.cases && invocation.command == "stress") {
      fail("no answer of {} was checked: the reference {} was too slow on every input",
           program.name(), problem.reference->name());
    }
  }
  entry.problem = problem.name;
  entry.format = problem.format;
  const Words choice = invocation.problem.empty() ? Words{} : Words{"-p", invocation.problem};
  entry.problem_flags = choice + judging_flags(invocation.flags);
  entry.input_flags = choice + input_flags(invocation.flags);
  const bool was_named = std::ranges::count(invocation.programs, program.name()) > 0;
  entry.program_argument = was_named ? program.name()
                           : program.source().path.empty()
                               ? shell_line(program.plain().launch().command)
                               : program.source().path.string();
  workspace.terminal().clear();
  if (!settings_.json)
    print_result((report_.entries.empty() ? "" : "\n") +
                 report::as_text(report_, entry, Palette(stdout)));
  report_.entries.push_back(std::move(entry));
}

ExitCode Publisher::finish() {
  report_.was_interrupted = interrupted();
  if (!settings_.html.empty()) write_file(settings_.html, report::as_html(report_));
  if (!settings_.junit.empty()) write_file(settings_.junit, report::as_junit(report_));
  print_result(settings_.json ? report::as_json(report_)
                              : report::closing_text(report_, Palette(stdout)));
  if (report_.has_failure()) return failure_found;
  // A campaign has no end of its own to miss.
  return report_.was_interrupted && report_.command != "fuzz" ? was_interrupted : nothing_found;
}

}  // namespace lockstep::cli
