#include "cli/publisher.hpp"

#include "cli/interrupt.hpp"

namespace lockstep::cli {

void require_replaceable(const fs::path& file, std::string_view flag,
                         bool (*is_ours)(std::string_view)) {
  if (file.empty() || !fs::exists(file)) return;
  if (!fs::is_regular_file(file) || !(fs::is_empty(file) || is_ours(read_file(file)))) {
    fail("{} would overwrite {}, which is not a report of lockstep's; give it another file name",
         flag, file.string());
  }
}

Publisher::Publisher(const Setup& setup)
    : settings_(setup.settings),
      stop_(catch_interrupts()),
      report_{.command = setup.invocation.command, .error = "the run has not finished"} {
  require_replaceable(settings_.html, "--html", report::is_our_report);
  require_replaceable(settings_.junit, "--junit", report::is_our_report);
  write_files();
}

void Publisher::add(Workspace& workspace, report::Entry entry) {
  const Invocation& invocation = workspace.invocation();
  const Program& program = entry.outcome.program;
  entry.is_unfinished = stop_.stop_requested();
  entry.problem = workspace.name();
  entry.format = workspace.inputs().format();
  const Words choice = invocation.has(problem_argument.name)
                           ? Words{"-p", invocation.word(problem_argument.name)}
                           : Words{};
  entry.problem_flags = choice + judging_flags(invocation.flags);
  entry.input_flags = choice + input_flags(invocation.flags);
  const bool was_named =
      std::ranges::count(invocation.words(program_argument.name), program.name()) > 0;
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

void Publisher::write_files() const {
  // Through a link, if the name is one.
  if (!settings_.html.empty())
    write_file(fs::weakly_canonical(settings_.html), report::as_html(report_));
  if (!settings_.junit.empty())
    write_file(fs::weakly_canonical(settings_.junit), report::as_junit(report_));
}

ExitCode Publisher::finish() {
  report_.was_interrupted = stop_.stop_requested() && !report_.suite && !report_.verification;
  report_.error = report_.was_interrupted ? "interrupted before the end" : "";
  write_files();
  if (!settings_.json) print_result(report::closing_text(report_, Palette(stdout)));
  const auto doubtful = std::ranges::find_if_not(report_.entries, &report::Entry::has_verdict);
  if (doubtful != report_.entries.end() && !report_.has_failure() && !report_.was_interrupted)
    fail("no verdict on {}: {}", doubtful->outcome.program.name(), doubtful->why_no_verdict());
  if (settings_.json) print_result(report::as_json(report_));
  if (report_.has_failure()) return failure_found;
  return report_.was_interrupted ? was_interrupted : nothing_found;
}

ExitCode publish(Setup setup, const std::function<void(Workspace&, Publisher&)>& job) {
  Publisher publisher(setup);
  try {
    Workspace workspace(std::move(setup), publisher.stop());
    publisher.report().seed = workspace.seed();
    try {
      job(workspace, publisher);
    } catch (const BrokenHelper& error) {
      if (error.input().empty()) throw;
      const fs::path path =
          Store(workspace.folder_for("errors")).save("input", {.text = error.input()});
      fail("{}\n  input: {}", error.what(), path.string());
    }
  } catch (const Cancelled&) {
    return publisher.finish();
  } catch (const Error& error) {
    publisher.report().error = error.what();
    publisher.write_files();
    throw;
  }
  return publisher.finish();
}

}  // namespace lockstep::cli
